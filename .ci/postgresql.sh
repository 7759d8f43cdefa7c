# A scratch PostgreSQL, to be sourced. start_postgresql sets POSTGRESQL_URL.

postgresql_tool() {
    local command=("$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -1)/$1" "${@:2}")
    if ((EUID == 0)); then # it refuses to run as root
        command=(runuser -u postgres -- "${command[@]}")
    fi
    (cd / && "${command[@]}" >/dev/null)
}

start_postgresql() {
    postgresql_dir=$(mktemp -d /tmp/hitchpost-postgresql.XXXXXX)
    ((EUID != 0)) || chown postgres "$postgresql_dir"
    local port
    port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    postgresql_tool initdb -D "$postgresql_dir/data" -U hitchpost -A trust -E UTF8 --locale=C.UTF-8 -N
    postgresql_tool pg_ctl start -D "$postgresql_dir/data" -l "$postgresql_dir/log" \
        -o "-h 127.0.0.1 -p $port -k $postgresql_dir -c fsync=${POSTGRESQL_FSYNC:-off}"
    POSTGRESQL_URL=postgres://hitchpost@127.0.0.1:$port/postgres
}

crash_postgresql() {
    postgresql_tool pg_ctl stop -D "$postgresql_dir/data" -m immediate
}

restart_postgresql() {
    postgresql_tool pg_ctl restart -D "$postgresql_dir/data" -l "$postgresql_dir/log"
}

stop_postgresql() {
    crash_postgresql || true
    rm -rf "$postgresql_dir"
}
