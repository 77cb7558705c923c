"""On PostgreSQL, let the database search phrasings by their vectors and words."""

from alembic import op

revision = "0003"
down_revision = "0002"

_STATEMENTS = (
    """
    CREATE FUNCTION unpacked_vector(bytes bytea) RETURNS real[] IMMUTABLE STRICT PARALLEL SAFE RETURN ARRAY(
        SELECT ((1 - (bits >> 15) * 2) * ((bits & 1023) + least(exponent, 1) * 1024)
            * power(2::float8, greatest(exponent, 1) - 25))::real
        FROM generate_series(0, length(bytes) - 2, 2) AS at,
            LATERAL (SELECT get_byte(bytes, at) | (get_byte(bytes, at + 1) << 8) AS bits) AS half,
            LATERAL (SELECT (bits >> 10) & 31 AS exponent) AS parts
        ORDER BY at
    )
    """,
    """
    CREATE FUNCTION unpacked_words(bytes bytea) RETURNS bigint[] IMMUTABLE STRICT PARALLEL SAFE RETURN ARRAY(
        SELECT get_byte(bytes, at) + get_byte(bytes, at + 1) * 256 + get_byte(bytes, at + 2) * 65536
            + get_byte(bytes, at + 3)::bigint * 16777216
        FROM generate_series(0, length(bytes) - 4, 4) AS at
    )
    """,
    """
    ALTER TABLE phrasings
        ADD search_vector halfvec(384) GENERATED ALWAYS AS (unpacked_vector(vector)::halfvec(384)) STORED,
        ADD search_words bigint[] GENERATED ALWAYS AS (unpacked_words(words)) STORED,
        ALTER search_vector SET STORAGE PLAIN
    """,
    "CREATE INDEX search_by_vector ON phrasings USING hnsw (search_vector halfvec_ip_ops)",
    "CREATE INDEX search_by_words ON phrasings USING gin (search_words)",
)


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        for statement in _STATEMENTS:
            op.execute(statement)
