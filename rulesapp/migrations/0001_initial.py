import uuid

from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Boon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=80)),
                ("summary", models.TextField()),
                ("aliases", models.JSONField(default=list)),
                ("ours", models.BooleanField(default=False)),
                ("levels", models.JSONField(default=list)),
                ("family", models.CharField(blank=True, max_length=40)),
                ("repeatable", models.BooleanField(default=False)),
                ("detail", models.JSONField(null=True)),
                ("price_questions", models.JSONField(default=list)),
                ("needs_approval", models.BooleanField(default=False)),
                ("staff_priced", models.BooleanField(default=False)),
                ("effects", models.JSONField(default=list)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Hitch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=80)),
                ("summary", models.TextField()),
                ("aliases", models.JSONField(default=list)),
                ("ours", models.BooleanField(default=False)),
                ("levels", models.JSONField(default=list)),
                ("family", models.CharField(blank=True, max_length=40)),
                ("repeatable", models.BooleanField(default=False)),
                ("detail", models.JSONField(null=True)),
                ("price_questions", models.JSONField(default=list)),
                ("needs_approval", models.BooleanField(default=False)),
                ("staff_priced", models.BooleanField(default=False)),
                ("effects", models.JSONField(default=list)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Increment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=80)),
                ("summary", models.TextField()),
                ("aliases", models.JSONField(default=list)),
                ("ours", models.BooleanField(default=False)),
                ("low", models.PositiveSmallIntegerField()),
                ("high", models.PositiveSmallIntegerField()),
                ("roll", models.CharField(max_length=10)),
                ("expected", models.PositiveSmallIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="KnowledgeLevel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=80)),
                ("summary", models.TextField()),
                ("aliases", models.JSONField(default=list)),
                ("ours", models.BooleanField(default=False)),
                ("skill", models.SlugField(max_length=60)),
                ("level", models.PositiveSmallIntegerField()),
                ("fights", models.BooleanField(default=True)),
                ("combat", models.JSONField(null=True)),
                ("dodge", models.JSONField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="KnowledgePrice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=80)),
                ("summary", models.TextField()),
                ("aliases", models.JSONField(default=list)),
                ("ours", models.BooleanField(default=False)),
                ("low", models.PositiveSmallIntegerField()),
                ("high", models.PositiveSmallIntegerField()),
                ("times", models.PositiveSmallIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PercentileSkill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=80)),
                ("summary", models.TextField()),
                ("aliases", models.JSONField(default=list)),
                ("ours", models.BooleanField(default=False)),
                ("attributes", models.JSONField(default=list)),
                ("base", models.JSONField(default=int)),
                ("cost", models.PositiveSmallIntegerField()),
                ("knowledge", models.BooleanField(default=False)),
                ("specifics", models.CharField(default="none", max_length=10)),
                ("suggestions", models.JSONField(default=list)),
                ("native_base", models.PositiveSmallIntegerField(default=0)),
                ("multiples", models.JSONField(default=list)),
                ("tags", models.JSONField(default=list)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Skill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=80)),
                ("summary", models.TextField()),
                ("aliases", models.JSONField(default=list)),
                ("ours", models.BooleanField(default=False)),
                ("attributes", models.JSONField(default=list)),
                ("trained_only", models.BooleanField(default=False)),
                ("specialty", models.CharField(default="none", max_length=10)),
                ("specialties", models.JSONField(default=list)),
                ("specialty_aliases", models.JSONField(default=dict)),
                ("unrelated_specialties", models.BooleanField(default=False)),
                ("requires", models.JSONField(default=list)),
                ("tags", models.JSONField(default=list)),
                ("defends", models.JSONField(null=True)),
                ("free", models.JSONField(null=True)),
                ("play", models.JSONField(default=dict)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Sphere",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=80)),
                ("summary", models.TextField()),
                ("aliases", models.JSONField(default=list)),
                ("ours", models.BooleanField(default=False)),
                ("needs_approval", models.BooleanField(default=False)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="TalentGroup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=80)),
                ("summary", models.TextField()),
                ("aliases", models.JSONField(default=list)),
                ("ours", models.BooleanField(default=False)),
                ("cp", models.PositiveSmallIntegerField()),
                ("skills", models.JSONField(default=list)),
                ("picks", models.JSONField(default=list)),
                ("bonus", models.SmallIntegerField(default=1)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Ruleset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=40)),
                ("name", models.CharField(blank=True, max_length=80)),
                ("standard", models.BooleanField(default=False)),
                ("house_rules", models.JSONField(default=dict)),
                ("homebrew", models.JSONField(default=dict)),
                ("reviewed", models.BooleanField(default=False)),
                ("version", models.UUIDField(default=uuid.uuid4)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("standard", True)),
                        fields=("game",),
                        name="one_standard_ruleset",
                    )
                ],
            },
        ),
    ]
