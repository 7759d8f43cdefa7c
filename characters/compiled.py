"""Queries that nearly every request makes. Django takes longer to write their SQL than the
database takes to answer it, so each is written once, with blanks for its values.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)


class Blank(Expression):
    """Stands in a filter for a value that is given, under this name, when the query is run."""

    def __init__(self, name: str, kind: "type[Field[Any, Any]]") -> None:
        super().__init__(output_field=kind())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class Compiled(Generic[M]):
    """Keeps the SQL of a queryset, and never its results."""

    def __init__(self, queryset: Callable[[], QuerySet[M, Any]]) -> None:
        self._for_vendor = cache(lambda vendor: _Statement(queryset()))

    def rows(self, **values: Any) -> list[Sequence[Any]]:
        """For a queryset that ends in `values_list`."""
        return self._for_vendor(connection.vendor).rows(values)

    def all(self, **values: Any) -> list[M]:
        statement = self._for_vendor(connection.vendor)
        return [statement.instance(row) for row in statement.rows(values)]

    def first(self, **values: Any) -> M | None:
        return next(iter(self.all(**values)), None)


class _Statement:
    """The only code that relies on the insides of Django's ORM. It follows `ModelIterable`."""

    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._compiler, self._model = compiler, queryset.model
        self._sql, self._params = compiler.as_sql()
        self._columns = [column for column, _, _ in compiler.select]
        self._converters = compiler.get_converters(self._columns)

    def rows(self, values: dict[str, Any]) -> list[Sequence[Any]]:
        database = connections[DEFAULT_DB_ALIAS]
        params = [
            p.output_field.get_db_prep_value(values[p.name], database)
            if isinstance(p, Blank)
            else p
            for p in self._params
        ]
        with database.cursor() as cursor:
            cursor.execute(self._sql, params)
            rows = cursor.fetchall()
        return list(self._compiler.apply_converters(rows, self._converters))

    def instance(self, row: Sequence[Any]) -> Any:
        own = self._compiler.klass_info["select_fields"]
        instance = self._model.from_db(DEFAULT_DB_ALIAS, self._names, [row[i] for i in own])
        for related in self._related:
            related.populate(row, instance)
        return instance

    @cached_property
    def _names(self) -> list[str]:
        return [self._columns[i].target.attname for i in self._compiler.klass_info["select_fields"]]

    @cached_property
    def _related(self) -> Iterable[Any]:
        """What `select_related` brings along."""
        compiler = self._compiler
        return get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]
