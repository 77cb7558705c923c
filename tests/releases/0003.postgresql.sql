--
-- PostgreSQL database dump
--


-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: vector; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;


--
-- Name: EXTENSION vector; Type: COMMENT; Schema: -; Owner: -
--

COMMENT ON EXTENSION vector IS 'vector data type and ivfflat and hnsw access methods';


--
-- Name: unpacked_vector(bytea); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.unpacked_vector(bytes bytea) RETURNS real[]
    LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
    RETURN ARRAY(SELECT (((((1 - ((half.bits >> 15) * 2)) * ((half.bits & 1023) + (LEAST(parts.exponent, 1) * 1024))))::double precision * power((2)::double precision, ((GREATEST(parts.exponent, 1) - 25))::double precision)))::real AS float4 FROM generate_series(0, (length(unpacked_vector.bytes) - 2), 2) at(at), LATERAL (SELECT (get_byte(unpacked_vector.bytes, at.at) | (get_byte(unpacked_vector.bytes, (at.at + 1)) << 8)) AS bits) half, LATERAL (SELECT ((half.bits >> 10) & 31) AS exponent) parts ORDER BY at.at);


--
-- Name: unpacked_words(bytea); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.unpacked_words(bytes bytea) RETURNS bigint[]
    LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
    RETURN ARRAY(SELECT (((get_byte(unpacked_words.bytes, at.at) + (get_byte(unpacked_words.bytes, (at.at + 1)) * 256)) + (get_byte(unpacked_words.bytes, (at.at + 2)) * 65536)) + ((get_byte(unpacked_words.bytes, (at.at + 3)))::bigint * 16777216)) FROM generate_series(0, (length(unpacked_words.bytes) - 4), 4) at(at));


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: alembic_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


--
-- Name: answers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.answers (
    id bigint NOT NULL,
    thread_id bigint NOT NULL,
    key text NOT NULL,
    origin character varying(32) NOT NULL,
    text text NOT NULL,
    author_key text,
    author_name text,
    written_at timestamp without time zone,
    url text,
    licence text,
    message_keys json NOT NULL,
    score double precision NOT NULL,
    confirmed_at timestamp without time zone,
    confirmed boolean NOT NULL,
    by_staff boolean NOT NULL,
    reuse character varying(32) NOT NULL,
    expires_at timestamp without time zone,
    held_for text,
    review character varying(32)
);


--
-- Name: answers_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.answers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: answers_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.answers_id_seq OWNED BY public.answers.id;


--
-- Name: audit; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.audit (
    id bigint NOT NULL,
    made_at timestamp without time zone NOT NULL,
    person_key text NOT NULL,
    summary text NOT NULL,
    source_id bigint,
    thread_id bigint,
    answer_id bigint,
    steps json NOT NULL,
    undone_at timestamp without time zone
);


--
-- Name: audit_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: audit_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.audit_id_seq OWNED BY public.audit.id;


--
-- Name: changes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.changes (
    id bigint NOT NULL,
    thread_id bigint NOT NULL
);


--
-- Name: changes_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: changes_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.changes_id_seq OWNED BY public.changes.id;


--
-- Name: chats; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.chats (
    id bigint NOT NULL,
    state character varying(32) NOT NULL,
    mode character varying(32) NOT NULL,
    threshold double precision,
    paused_until timestamp without time zone,
    workspace text,
    open_to_workspace boolean NOT NULL,
    has_outsiders boolean NOT NULL,
    anyone_can_join boolean NOT NULL,
    read_until timestamp without time zone
);


--
-- Name: citations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.citations (
    id bigint NOT NULL,
    outgoing_id bigint NOT NULL,
    thread_id bigint NOT NULL,
    answer_id bigint,
    phrasing_id bigint,
    message_id bigint,
    message_revision bigint,
    excerpt json
);


--
-- Name: citations_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.citations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: citations_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.citations_id_seq OWNED BY public.citations.id;


--
-- Name: console_tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.console_tokens (
    digest text NOT NULL,
    is_session boolean NOT NULL,
    person_key text NOT NULL,
    expires_at timestamp without time zone NOT NULL
);


--
-- Name: copies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.copies (
    thread_id bigint NOT NULL,
    original_id bigint
);


--
-- Name: decisions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.decisions (
    id bigint NOT NULL,
    chat_id bigint,
    message_key text,
    asker_key text,
    decided_at timestamp without time zone NOT NULL,
    text text NOT NULL,
    overheard boolean NOT NULL,
    outcome character varying(32) NOT NULL,
    reason text NOT NULL,
    confidence double precision NOT NULL,
    thread_id bigint,
    answer_id bigint,
    act text NOT NULL,
    fine_type text,
    form text,
    encoder text NOT NULL,
    scores json NOT NULL,
    candidates json NOT NULL,
    pieces json
);


--
-- Name: decisions_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.decisions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: decisions_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.decisions_id_seq OWNED BY public.decisions.id;


--
-- Name: digest_readers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.digest_readers (
    person_key text NOT NULL,
    due_at timestamp without time zone NOT NULL
);


--
-- Name: dismissals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.dismissals (
    kind text NOT NULL,
    subject_id bigint NOT NULL,
    dismissed_at timestamp without time zone NOT NULL
);


--
-- Name: draft_originals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.draft_originals (
    id bigint NOT NULL,
    source_id bigint NOT NULL,
    thread_id bigint,
    answer_id bigint,
    message_id bigint,
    digest text
);


--
-- Name: draft_originals_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.draft_originals_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: draft_originals_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.draft_originals_id_seq OWNED BY public.draft_originals.id;


--
-- Name: draft_rejections; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.draft_rejections (
    id bigint NOT NULL,
    source_id bigint NOT NULL,
    wording text NOT NULL
);


--
-- Name: draft_rejections_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.draft_rejections_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: draft_rejections_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.draft_rejections_id_seq OWNED BY public.draft_rejections.id;


--
-- Name: drafts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.drafts (
    id bigint NOT NULL,
    original_id bigint NOT NULL,
    question text NOT NULL,
    wording text NOT NULL,
    phrasing_id bigint
);


--
-- Name: drafts_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.drafts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: drafts_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.drafts_id_seq OWNED BY public.drafts.id;


--
-- Name: duplicates; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.duplicates (
    thread_id bigint NOT NULL,
    original_id bigint NOT NULL,
    score double precision NOT NULL,
    state character varying(32) NOT NULL
);


--
-- Name: entries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.entries (
    id bigint NOT NULL
);


--
-- Name: entries_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.entries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: entries_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.entries_id_seq OWNED BY public.entries.id;


--
-- Name: fact_verdicts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.fact_verdicts (
    id bigint NOT NULL,
    source_id bigint NOT NULL,
    claim text NOT NULL,
    wording text NOT NULL,
    is_right boolean NOT NULL
);


--
-- Name: fact_verdicts_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.fact_verdicts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: fact_verdicts_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.fact_verdicts_id_seq OWNED BY public.fact_verdicts.id;


--
-- Name: facts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.facts (
    id bigint NOT NULL,
    answer_id bigint,
    message_id bigint,
    span_start bigint NOT NULL,
    span_end bigint NOT NULL,
    subject text NOT NULL,
    relation text NOT NULL,
    object text NOT NULL,
    subject_word text NOT NULL,
    object_word text NOT NULL,
    claim text NOT NULL,
    wording text,
    score double precision NOT NULL
);


--
-- Name: facts_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.facts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: facts_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.facts_id_seq OWNED BY public.facts.id;


--
-- Name: imports; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.imports (
    id bigint NOT NULL,
    source_id bigint NOT NULL,
    origin text,
    digest text,
    started_at timestamp without time zone NOT NULL,
    finished_at timestamp without time zone
);


--
-- Name: imports_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.imports_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: imports_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.imports_id_seq OWNED BY public.imports.id;


--
-- Name: inbox; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.inbox (
    id bigint NOT NULL,
    key text NOT NULL,
    chat_key text NOT NULL,
    message_key text,
    person_key text,
    event json,
    received_at timestamp without time zone NOT NULL,
    step character varying(32) NOT NULL,
    due_at timestamp without time zone NOT NULL,
    attempts bigint NOT NULL,
    claimed_until timestamp without time zone,
    claimed_by text
);


--
-- Name: inbox_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.inbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: inbox_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.inbox_id_seq OWNED BY public.inbox.id;


--
-- Name: messages; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.messages (
    id bigint NOT NULL,
    source_id bigint NOT NULL,
    key text NOT NULL,
    revision bigint NOT NULL,
    is_tombstone boolean NOT NULL,
    author_key text,
    author_name text,
    text text NOT NULL,
    sent_at timestamp without time zone,
    edited_at timestamp without time zone,
    url text,
    mentions json NOT NULL,
    has_attachment boolean NOT NULL,
    reactions json NOT NULL,
    accepted boolean NOT NULL,
    accepted_at timestamp without time zone,
    title text,
    duplicate_of text,
    votes bigint,
    licence text,
    topic text,
    thread_key text,
    reply_to text,
    follows text,
    conversation text NOT NULL,
    depth bigint NOT NULL,
    encoder text,
    vector bytea,
    asks double precision
);


--
-- Name: messages_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.messages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: messages_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.messages_id_seq OWNED BY public.messages.id;


--
-- Name: outbox; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.outbox (
    id bigint NOT NULL,
    key text NOT NULL,
    purpose character varying(32) NOT NULL,
    chat_key text,
    person_key text,
    spot json NOT NULL,
    notice json,
    decision_id bigint,
    state character varying(32) NOT NULL,
    created_at timestamp without time zone NOT NULL,
    due_at timestamp without time zone NOT NULL,
    expires_at timestamp without time zone,
    sent_at timestamp without time zone,
    sent_key text,
    shown text,
    outdated boolean NOT NULL,
    reviewed_at timestamp without time zone
);


--
-- Name: outbox_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: outbox_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.outbox_id_seq OWNED BY public.outbox.id;


--
-- Name: people; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.people (
    key text NOT NULL,
    name text,
    is_owner boolean NOT NULL,
    forgotten_at timestamp without time zone
);


--
-- Name: phrasings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.phrasings (
    id bigint NOT NULL,
    thread_id bigint NOT NULL,
    origin character varying(32) NOT NULL,
    text text NOT NULL,
    removed boolean NOT NULL,
    encoder text NOT NULL,
    vector bytea NOT NULL,
    words bytea NOT NULL,
    search_vector public.halfvec(384) GENERATED ALWAYS AS ((public.unpacked_vector(vector))::public.halfvec(384)) STORED,
    search_words bigint[] GENERATED ALWAYS AS (public.unpacked_words(words)) STORED
);
ALTER TABLE ONLY public.phrasings ALTER COLUMN search_vector SET STORAGE PLAIN;


--
-- Name: phrasings_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.phrasings_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: phrasings_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.phrasings_id_seq OWNED BY public.phrasings.id;


--
-- Name: quiz_grounds; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.quiz_grounds (
    quiz_id bigint NOT NULL,
    answer_id bigint NOT NULL,
    thread_id bigint NOT NULL,
    heading text NOT NULL,
    text text NOT NULL
);


--
-- Name: quiz_requests; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.quiz_requests (
    id bigint NOT NULL,
    key text NOT NULL,
    chat_id bigint NOT NULL,
    person_key text NOT NULL,
    spot json NOT NULL,
    topic text NOT NULL,
    attempts bigint NOT NULL
);


--
-- Name: quiz_requests_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.quiz_requests_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: quiz_requests_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.quiz_requests_id_seq OWNED BY public.quiz_requests.id;


--
-- Name: quizzes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.quizzes (
    id bigint NOT NULL,
    question text NOT NULL,
    options json NOT NULL,
    right_option bigint NOT NULL,
    sentence text NOT NULL
);


--
-- Name: roles; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.roles (
    person_key text NOT NULL,
    chat_id bigint NOT NULL,
    is_moderator boolean NOT NULL,
    is_staff boolean NOT NULL,
    is_expert boolean NOT NULL,
    is_bridge boolean NOT NULL
);


--
-- Name: shares; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.shares (
    source_id bigint NOT NULL,
    chat_id bigint NOT NULL
);


--
-- Name: sources; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sources (
    id bigint NOT NULL,
    key text NOT NULL,
    kind character varying(32) NOT NULL,
    title text NOT NULL,
    shared_with_all boolean NOT NULL,
    base_url text
);


--
-- Name: sources_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.sources_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: sources_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.sources_id_seq OWNED BY public.sources.id;


--
-- Name: state; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.state (
    name text NOT NULL,
    value json NOT NULL
);


--
-- Name: threads; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.threads (
    id bigint NOT NULL,
    entry_id bigint NOT NULL,
    source_id bigint NOT NULL,
    import_id bigint,
    key text NOT NULL,
    origin character varying(32) NOT NULL,
    question text NOT NULL,
    body text NOT NULL,
    asker_key text,
    asker_name text,
    asked_at timestamp without time zone,
    url text,
    retired boolean NOT NULL,
    "position" bigint
);


--
-- Name: threads_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.threads_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: threads_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.threads_id_seq OWNED BY public.threads.id;


--
-- Name: uploads; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.uploads (
    source_id bigint NOT NULL,
    person_key text NOT NULL
);


--
-- Name: verdicts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.verdicts (
    decision_id bigint NOT NULL,
    person_key text NOT NULL,
    by_moderator boolean NOT NULL,
    is_right boolean NOT NULL,
    given_at timestamp without time zone NOT NULL
);


--
-- Name: answers id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers ALTER COLUMN id SET DEFAULT nextval('public.answers_id_seq'::regclass);


--
-- Name: audit id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit ALTER COLUMN id SET DEFAULT nextval('public.audit_id_seq'::regclass);


--
-- Name: changes id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.changes ALTER COLUMN id SET DEFAULT nextval('public.changes_id_seq'::regclass);


--
-- Name: citations id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.citations ALTER COLUMN id SET DEFAULT nextval('public.citations_id_seq'::regclass);


--
-- Name: decisions id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.decisions ALTER COLUMN id SET DEFAULT nextval('public.decisions_id_seq'::regclass);


--
-- Name: draft_originals id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.draft_originals ALTER COLUMN id SET DEFAULT nextval('public.draft_originals_id_seq'::regclass);


--
-- Name: draft_rejections id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.draft_rejections ALTER COLUMN id SET DEFAULT nextval('public.draft_rejections_id_seq'::regclass);


--
-- Name: drafts id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.drafts ALTER COLUMN id SET DEFAULT nextval('public.drafts_id_seq'::regclass);


--
-- Name: entries id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entries ALTER COLUMN id SET DEFAULT nextval('public.entries_id_seq'::regclass);


--
-- Name: fact_verdicts id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.fact_verdicts ALTER COLUMN id SET DEFAULT nextval('public.fact_verdicts_id_seq'::regclass);


--
-- Name: facts id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.facts ALTER COLUMN id SET DEFAULT nextval('public.facts_id_seq'::regclass);


--
-- Name: imports id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.imports ALTER COLUMN id SET DEFAULT nextval('public.imports_id_seq'::regclass);


--
-- Name: inbox id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.inbox ALTER COLUMN id SET DEFAULT nextval('public.inbox_id_seq'::regclass);


--
-- Name: messages id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages ALTER COLUMN id SET DEFAULT nextval('public.messages_id_seq'::regclass);


--
-- Name: outbox id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);


--
-- Name: phrasings id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.phrasings ALTER COLUMN id SET DEFAULT nextval('public.phrasings_id_seq'::regclass);


--
-- Name: quiz_requests id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.quiz_requests ALTER COLUMN id SET DEFAULT nextval('public.quiz_requests_id_seq'::regclass);


--
-- Name: sources id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sources ALTER COLUMN id SET DEFAULT nextval('public.sources_id_seq'::regclass);


--
-- Name: threads id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.threads ALTER COLUMN id SET DEFAULT nextval('public.threads_id_seq'::regclass);


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.alembic_version (version_num) FROM stdin;
0003
\.


--
-- Data for Name: answers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.answers (id, thread_id, key, origin, text, author_key, author_name, written_at, url, licence, message_keys, score, confirmed_at, confirmed, by_staff, reuse, expires_at, held_for, review) FROM stdin;
1	1	a4b3b2f36713f2ef	source	At noon.	\N	\N	\N	\N	\N	[]	1	\N	t	f	lasting	\N	\N	\N
2	2	f2619fe49682cb78db38965b	source	Walter Okoye · runs · Wood Shop	\N	\N	\N	\N	\N	[]	1	\N	t	f	lasting	\N	\N	\N
3	3	passage	source	A locker costs 5 euros a month. Dalia Haddad is the treasurer.	\N	\N	\N	\N	\N	[]	1	\N	t	f	lasting	\N	\N	\N
8	7	17	source	Put it in the yard behind the kitchen.	telegram:1003	Bob	2027-01-02 14:56:05	https://t.me/help_chat/17	\N	["17"]	0.9632	\N	f	f	lasting	\N	\N	\N
\.


--
-- Data for Name: audit; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.audit (id, made_at, person_key, summary, source_id, thread_id, answer_id, steps, undone_at) FROM stdin;
1	2027-01-02 14:25:59.962442	telegram:1001	Approved a chat	4	\N	\N	[]	\N
2	2027-01-02 14:26:00.014763	telegram:1001	Set the mode to auto	4	\N	\N	[{"table": "chats", "key": {"id": 4}, "before": {"mode": "asked"}, "after": {"mode": "auto"}}]	\N
3	2027-01-02 14:41:03.75232	telegram:1001	Marked telegram:1003 as moderator	4	\N	\N	[]	\N
\.


--
-- Data for Name: changes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.changes (id, thread_id) FROM stdin;
1	1
2	2
3	3
4	4
5	5
6	5
7	4
8	6
9	4
10	6
11	4
12	6
13	7
\.


--
-- Data for Name: chats; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.chats (id, state, mode, threshold, paused_until, workspace, open_to_workspace, has_outsiders, anyone_can_join, read_until) FROM stdin;
4	approved	auto	\N	\N	\N	f	t	t	\N
\.


--
-- Data for Name: citations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.citations (id, outgoing_id, thread_id, answer_id, phrasing_id, message_id, message_revision, excerpt) FROM stdin;
1	6	4	4	\N	\N	\N	{"digest": "fa3a4cbf87f8839b", "span": null, "pieces": 1, "short": []}
\.


--
-- Data for Name: console_tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.console_tokens (digest, is_session, person_key, expires_at) FROM stdin;
\.


--
-- Data for Name: copies; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.copies (thread_id, original_id) FROM stdin;
\.


--
-- Data for Name: decisions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.decisions (id, chat_id, message_key, asker_key, decided_at, text, overheard, outcome, reason, confidence, thread_id, answer_id, act, fine_type, form, encoder, scores, candidates, pieces) FROM stdin;
1	4	6	telegram:1003	2027-01-02 14:41:02.597625	Open Settings, choose Security and press Reset password. The link arrives by email.	t	silent	not_a_question	0	\N	\N	answer	\N	\N		{}	[]	null
2	4	5	\N	2027-01-02 14:41:03.623598		t	silent	nothing_similar	0.013821792042429537	1	1	question	DESC:manner	descriptive	english	{"cosine": 0.12016713619232178, "top_three": 0.12016713619232178, "centre": 0.12016215175390244, "vote": 0.08573772013187408, "words": 0.0, "breadth": 0.0, "asked": 0.0, "repeated": 0.0, "cosine_margin": -0.29983285069465637, "top_three_margin": -0.2598328638076782, "word_for_word": 0.0, "other_word": -0.0, "other_order": -0.0, "verifier": -4.0, "verifier_narrow": -4.0, "verifier_veto": -0.0, "answer": 1.0, "threshold": 0.9}	[{"thread_id": 1, "score": 0.0018274597734414238, "signals": {"cosine": 0.12016713619232178, "top_three": 0.12016713619232178, "centre": 0.12016215175390244, "vote": 0.08573772013187408, "words": 0.0, "breadth": 0.0, "asked": 0.0, "repeated": 0.0, "cosine_margin": -0.29983285069465637, "top_three_margin": -0.2598328638076782}}]	[{"thread_id": 1, "answer_id": 1, "phrasing_id": 1, "message_id": null, "excerpt": {"digest": "a4b3b2f36713f2ef", "span": null, "pieces": 1, "short": []}}]
3	4	7	\N	2027-01-02 14:41:03.679187		t	silent	not_a_question	0.029955306013512904	\N	\N	thanks	\N	\N	english	{"cosine": 0.21975083649158478, "top_three": 0.21975083649158478, "centre": 0.21974968910217285, "vote": 0.10475076735019684, "words": 0.0, "breadth": 0.0, "asked": 0.0, "repeated": 0.0, "cosine_margin": -0.20024915039539337, "top_three_margin": -0.16024916350841523, "word_for_word": 0.0, "other_word": -0.0, "other_order": -0.0, "verifier": -4.0, "verifier_narrow": -4.0, "verifier_veto": -0.0, "answer": 1.0, "threshold": 0.9}	[{"thread_id": 4, "score": 0.0033868413247232386, "signals": {"cosine": 0.21975083649158478, "top_three": 0.21975083649158478, "centre": 0.21974968910217285, "vote": 0.10475076735019684, "words": 0.0, "breadth": 0.0, "asked": 0.0, "repeated": 0.0, "cosine_margin": -0.20024915039539337, "top_three_margin": -0.16024916350841523}}, {"thread_id": 1, "score": 0.0010789994915230215, "signals": {"cosine": 0.039521582424640656, "top_three": 0.039521582424640656, "centre": 0.03951994329690933, "vote": 0.06110166758298874, "words": 0.0, "breadth": 0.0, "asked": 0.0, "repeated": 0.0, "cosine_margin": -0.3804784119129181, "top_three_margin": -0.34047841757535935}}]	[{"thread_id": 4, "answer_id": 4, "phrasing_id": null, "message_id": null, "excerpt": {"digest": "fa3a4cbf87f8839b", "span": null, "pieces": 1, "short": []}}]
4	4	9	telegram:1004	2027-01-02 14:41:04.282543	How can I reset my password?	f	answer	same_question	0.9816369433165346	\N	\N	question	DESC:manner	descriptive	english	{"cosine": 0.9853624105453491, "top_three": 0.9853624105453491, "centre": 0.9853572249412537, "vote": 0.8626546859741211, "words": 0.659199059009552, "breadth": 0.0, "asked": 0.0, "repeated": 0.0, "cosine_margin": 0.5653624534606934, "top_three_margin": 0.6053624105453491, "word_for_word": 0.0, "other_word": -0.0, "other_order": -0.0, "verifier": 4.0, "verifier_narrow": 4.0, "verifier_veto": 0.0, "answer": 1.0, "threshold": 0.8}	[{"thread_id": 4, "score": 0.9816369433165346, "signals": {"cosine": 0.9853624105453491, "top_three": 0.9853624105453491, "centre": 0.9853572249412537, "vote": 0.8626546859741211, "words": 0.659199059009552, "breadth": 0.0, "asked": 0.0, "repeated": 0.0, "cosine_margin": 0.5653624534606934, "top_three_margin": 0.6053624105453491}}, {"thread_id": 1, "score": 0.0012590358747679058, "signals": {"cosine": 0.0947951152920723, "top_three": 0.0947951152920723, "centre": 0.09479118138551712, "vote": 0.006504964083433151, "words": 0.0, "breadth": 0.0, "asked": 0.0, "repeated": 0.0, "cosine_margin": -0.8905673027038574, "top_three_margin": -0.8905672952532768}}]	[{"thread_id": 4, "answer_id": 4, "phrasing_id": null, "message_id": null, "excerpt": {"digest": "fa3a4cbf87f8839b", "span": null, "pieces": 1, "short": []}}]
5	4	12	telegram:1003	2027-01-02 14:56:05.051339	It sleeps under the stairs, beside the boiler.	t	silent	not_a_question	0	\N	\N	answer	\N	\N		{}	[]	null
6	4	11	\N	2027-01-02 14:56:05.138106		t	silent	nothing_similar	0.06403427452062721	1	1	question	LOC:other	factoid	english	{"cosine": 0.3006333112716675, "top_three": 0.3006333112716675, "centre": 0.3006208539009094, "vote": 0.17142656445503235, "words": 0.23922714591026306, "breadth": 0.0, "asked": 0.0, "repeated": 0.0, "cosine_margin": -0.11936667561531067, "top_three_margin": -0.07936668872833252, "word_for_word": 0.0, "other_word": -0.0, "other_order": -0.0, "verifier": -4.0, "verifier_narrow": -4.0, "verifier_veto": -0.0, "answer": 1.0, "threshold": 0.9}	[{"thread_id": 1, "score": 0.006472493301330633, "signals": {"cosine": 0.3006333112716675, "top_three": 0.3006333112716675, "centre": 0.3006208539009094, "vote": 0.17142656445503235, "words": 0.23922714591026306, "breadth": 0.0, "asked": 0.0, "repeated": 0.0, "cosine_margin": -0.11936667561531067, "top_three_margin": -0.07936668872833252}}, {"thread_id": 4, "score": 0.003822796899188079, "signals": {"cosine": 0.10094407200813293, "top_three": 0.08755508810281754, "centre": 0.08787800371646881, "vote": 0.06944148987531662, "words": 0.0, "breadth": 0.5, "asked": 0.6931471805599453, "repeated": 0.5, "cosine_margin": -0.3190559148788452, "top_three_margin": -0.29244491189718247}}]	[{"thread_id": 1, "answer_id": 1, "phrasing_id": 1, "message_id": null, "excerpt": {"digest": "a4b3b2f36713f2ef", "span": null, "pieces": 1, "short": []}}]
7	4	13	\N	2027-01-02 14:56:05.181995		t	silent	not_a_question	0.0564241873872953	\N	\N	thanks	\N	\N	english	{"cosine": 0.2197507917881012, "top_three": 0.21535634994506836, "centre": 0.21615062654018402, "vote": 0.10793840885162354, "words": 0.0, "breadth": 0.5, "asked": 0.6931471805599453, "repeated": 0.5, "cosine_margin": -0.20024919509887695, "top_three_margin": -0.16464365005493165, "word_for_word": 0.0, "other_word": -0.0, "other_order": -0.0, "verifier": -4.0, "verifier_narrow": -2.0, "verifier_veto": -0.0, "answer": 1.0, "threshold": 0.9}	[{"thread_id": 4, "score": 0.008787013112103162, "signals": {"cosine": 0.2197507917881012, "top_three": 0.21535634994506836, "centre": 0.21615062654018402, "vote": 0.10793840885162354, "words": 0.0, "breadth": 0.5, "asked": 0.6931471805599453, "repeated": 0.5, "cosine_margin": -0.20024919509887695, "top_three_margin": -0.16464365005493165}}, {"thread_id": 1, "score": 0.001054552778760639, "signals": {"cosine": 0.03952157869935036, "top_three": 0.03952157869935036, "centre": 0.039519939571619034, "vote": 0.053184933960437775, "words": 0.0, "breadth": 0.0, "asked": 0.0, "repeated": 0.0, "cosine_margin": -0.3804784119129181, "top_three_margin": -0.34047842130064965}}, {"thread_id": 6, "score": 0.0007801824375831662, "signals": {"cosine": -0.009061452001333237, "top_three": -0.009061452001333237, "centre": -0.009061260148882866, "vote": 0.043950311839580536, "words": 0.0, "breadth": 0.0, "asked": 0.0, "repeated": 0.0, "cosine_margin": -0.4290614426136017, "top_three_margin": -0.38906145200133324}}]	[{"thread_id": 4, "answer_id": 4, "phrasing_id": null, "message_id": null, "excerpt": {"digest": "fa3a4cbf87f8839b", "span": null, "pieces": 1, "short": []}}]
8	4	17	telegram:1003	2027-01-02 15:11:05.627899	Put it in the yard behind the kitchen.	t	silent	not_a_question	0	\N	\N	answer	\N	\N		{}	[]	null
9	4	16	telegram:1004	2027-01-02 15:11:05.720984	Where can I park my bicycle?	t	silent	nothing_similar	0.02228290081410134	1	1	question	LOC:other	factoid	english	{"cosine": 0.18029558658599854, "top_three": 0.18029558658599854, "centre": 0.18028810620307922, "vote": 0.09964500367641449, "words": 0.0, "breadth": 0.0, "asked": 0.0, "repeated": 0.0, "cosine_margin": -0.23970440030097961, "top_three_margin": -0.19970441341400147, "word_for_word": 0.0, "other_word": -0.0, "other_order": -0.0, "verifier": -4.0, "verifier_narrow": -4.0, "verifier_veto": -0.0, "answer": 1.0, "threshold": 0.9}	[{"thread_id": 1, "score": 0.002671279996716771, "signals": {"cosine": 0.18029558658599854, "top_three": 0.18029558658599854, "centre": 0.18028810620307922, "vote": 0.09964500367641449, "words": 0.0, "breadth": 0.0, "asked": 0.0, "repeated": 0.0, "cosine_margin": -0.23970440030097961, "top_three_margin": -0.19970441341400147}}, {"thread_id": 5, "score": 0.0024839562995983126, "signals": {"cosine": 0.1487632840871811, "top_three": 0.1487632840871811, "centre": 0.14876629412174225, "vote": 0.13603274524211884, "words": 0.27894294261932373, "breadth": 0.0, "asked": 0.0, "repeated": 0.0, "cosine_margin": -0.27123671770095825, "top_three_margin": -0.2312367159128189}}]	[{"thread_id": 1, "answer_id": 1, "phrasing_id": 1, "message_id": null, "excerpt": {"digest": "a4b3b2f36713f2ef", "span": null, "pieces": 1, "short": []}}]
\.


--
-- Data for Name: digest_readers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.digest_readers (person_key, due_at) FROM stdin;
\.


--
-- Data for Name: dismissals; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.dismissals (kind, subject_id, dismissed_at) FROM stdin;
\.


--
-- Data for Name: draft_originals; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.draft_originals (id, source_id, thread_id, answer_id, message_id, digest) FROM stdin;
\.


--
-- Data for Name: draft_rejections; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.draft_rejections (id, source_id, wording) FROM stdin;
\.


--
-- Data for Name: drafts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.drafts (id, original_id, question, wording, phrasing_id) FROM stdin;
\.


--
-- Data for Name: duplicates; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.duplicates (thread_id, original_id, score, state) FROM stdin;
\.


--
-- Data for Name: entries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.entries (id) FROM stdin;
1
2
3
4
7
\.


--
-- Data for Name: fact_verdicts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.fact_verdicts (id, source_id, claim, wording, is_right) FROM stdin;
\.


--
-- Data for Name: facts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.facts (id, answer_id, message_id, span_start, span_end, subject, relation, object, subject_word, object_word, claim, wording, score) FROM stdin;
1	2	\N	0	31	Walter Okoye	runs	Wood Shop	walter	wood	b6f5d036122627377bc323f2	\N	1
\.


--
-- Data for Name: imports; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.imports (id, source_id, origin, digest, started_at, finished_at) FROM stdin;
1	1	faq:/data/faq.csv	213568d097d740f28d9d57dfd0afbbe1a38f002394eb03a527234ac6d978d938	2027-01-02 14:25:59.160008	2027-01-02 14:25:59.485876
2	2	facts:/data/facts.csv	f73943bfe6e2ccdd28dd91b64854eb75f68a61f5e82688039c92ee8d33c2d8e1	2027-01-02 14:25:59.548031	2027-01-02 14:25:59.580101
3	3	document:/data/handbook.md	5f1203ff41cc825e72076732acdacc88be51a8edb2d6f763f252daff6ca10580	2027-01-02 14:25:59.63152	2027-01-02 14:25:59.721664
\.


--
-- Data for Name: inbox; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.inbox (id, key, chat_key, message_key, person_key, event, received_at, step, due_at, attempts, claimed_until, claimed_by) FROM stdin;
1	telegram:-1000000001005:joined:700001	telegram:-1000000001005	\N	\N	\N	2027-01-02 14:25:59.774626	done	2027-01-02 14:25:59.774626	0	\N	\N
2	telegram:-1000000001005:2	telegram:-1000000001005	2	\N	\N	2027-01-02 14:25:59.802672	done	2027-01-02 14:25:59.802672	0	\N	\N
3	telegram:-1000000001005:3	telegram:-1000000001005	3	\N	\N	2027-01-02 14:25:59.80283	done	2027-01-02 14:25:59.80283	0	\N	\N
4	telegram:-1000000001005:5	telegram:-1000000001005	5	\N	\N	2027-01-02 14:26:00.224513	done	2027-01-02 14:26:00.224513	0	\N	\N
5	telegram:-1000000001005:6	telegram:-1000000001005	6	\N	\N	2027-01-02 14:26:00.22466	done	2027-01-02 14:26:00.22466	0	\N	\N
6	telegram:-1000000001005:7	telegram:-1000000001005	7	\N	\N	2027-01-02 14:26:00.224799	done	2027-01-02 14:26:00.224799	0	\N	\N
7	telegram:-1000000001005:8	telegram:-1000000001005	8	\N	\N	2027-01-02 14:41:03.71812	done	2027-01-02 14:41:03.71812	0	\N	\N
8	telegram:-1000000001005:9	telegram:-1000000001005	9	\N	\N	2027-01-02 14:41:03.865364	done	2027-01-02 14:41:03.865364	0	\N	\N
9	telegram:-1000000001005:pressed:700010	telegram:-1000000001005	\N	\N	\N	2027-01-02 14:41:04.559435	done	2027-01-02 14:41:04.559435	0	\N	\N
10	telegram:-1000000001005:11	telegram:-1000000001005	11	\N	\N	2027-01-02 14:41:04.792459	done	2027-01-02 14:41:04.792459	0	\N	\N
11	telegram:-1000000001005:12	telegram:-1000000001005	12	\N	\N	2027-01-02 14:41:04.792603	done	2027-01-02 14:41:04.792603	0	\N	\N
12	telegram:-1000000001005:13	telegram:-1000000001005	13	\N	\N	2027-01-02 14:41:04.792701	done	2027-01-02 14:41:04.792701	0	\N	\N
13	telegram:-1000000001005:14	telegram:-1000000001005	14	\N	\N	2027-01-02 14:56:05.251943	done	2027-01-02 14:56:05.251943	0	\N	\N
14	telegram:-1000000001005:16	telegram:-1000000001005	16	\N	\N	2027-01-02 14:56:05.425362	done	2027-01-02 14:56:05.425362	0	\N	\N
15	telegram:-1000000001005:17	telegram:-1000000001005	17	\N	\N	2027-01-02 14:56:05.425573	done	2027-01-02 14:56:05.425573	0	\N	\N
16	telegram:-1000000001005:18	telegram:-1000000001005	18	\N	\N	2027-01-02 15:11:05.765376	done	2027-01-02 15:11:05.765376	0	\N	\N
17	telegram:-1000000001005:19	telegram:-1000000001005	19	telegram:1001	{"chat_key": "telegram:-1000000001005", "post": {"key": "19", "author": {"key": "telegram:1001", "name": "Olga", "is_bot": false}, "text": "How can I reset my password?", "sent_at": "2027-01-02T15:11:05Z", "thread_key": null, "reply_to": null, "topic": null, "url": "https://t.me/help_chat/19", "mentions": [], "has_attachment": false, "reactions": [], "edited_at": null, "votes": null, "accepted": false, "licence": null}, "spot": {"chat_key": "telegram:-1000000001005", "message_key": "19", "thread_key": null, "private_to": null, "token": null}, "is_direct": false, "mentions_bot": true, "replies_to_bot": false, "command": null, "target": null, "is_edit": false, "is_visible": true, "is_backfill": false, "kind": "said"}	2027-01-02 15:11:05.835196	respond	2027-01-02 15:11:05.835196	0	\N	\N
\.


--
-- Data for Name: messages; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.messages (id, source_id, key, revision, is_tombstone, author_key, author_name, text, sent_at, edited_at, url, mentions, has_attachment, reactions, accepted, accepted_at, title, duplicate_of, votes, licence, topic, thread_key, reply_to, follows, conversation, depth, encoder, vector, asks) FROM stdin;
1	4	5	1	t	\N	\N		2027-01-02 14:26:00	\N	\N	[]	f	[]	f	\N	\N	\N	\N	\N	\N	\N	\N	\N	5	0	\N	\N	\N
2	4	6	0	f	telegram:1003	Bob	Open Settings, choose Security and press Reset password. The link arrives by email.	2027-01-02 14:26:00	\N	https://t.me/help_chat/6	[]	f	[]	f	\N	\N	\N	\N	\N	\N	\N	5	\N	5	1	english	\\xe2faf404240ef2ec0e07f6080311ec1df705f401f9d600fb13d1f019e20c0208fa030ee3f61318f3ecfee9160c1c0e040b0a1ffcf3f8e805012227070de5f903e2000401f9eeed07f8ef1e1cfaf0071ff605070a253000fc1f070309f6f1f2f9f821e8081d0e24f811e71b3602fa04e1ff03f404e01d17ffecfe01dcd9f80400f11701e3f3e605edf8feddf912e5e6070812070a0d0621ed04122604fd0beafffe10f1f8270207f213df04f6f30d2b092809e9e9eefb01f0e6fbd8e1131104e9f6e2f6f4ff12eb020416ccf2f711fe0e0101001cedf6f612f00d01f21718fe000409e9ee040e070c0e14342908f30f1df721d0fff5f1fe0006fe2a1118f92208ed19130d1df90eea1f01f203100c0decee0a08e93ad7e80c150917f7fbede914f716ff16ea0ef2f801f11fcde103e8fc2ff0ede4f3e9030b13faf7dffb03fc000ce3320b2b26f311eee8dff7ff06fed6d8fe10ecf4f107eb0f06e8060b02dfee05eec41deee5f8e91e0617f6dc1b15fd0f0602ff0a1beeec0dd7f1ee172beef8	0
3	4	7	1	t	\N	\N		2027-01-02 14:26:00	\N	\N	[]	f	[]	f	\N	\N	\N	\N	\N	\N	\N	6	\N	5	2	\N	\N	\N
4	4	9	0	f	telegram:1004	Cat	How can I reset my password?	2027-01-02 14:41:03	\N	https://t.me/help_chat/9	[]	f	[]	f	\N	\N	\N	\N	\N	\N	\N	\N	\N	9	0	english	\\xfbe6e5eeef19020a1a07ef1014edf0fde837f9da03f4f1fffdfbf90fd7fc0606040cfc0be90714fcdafddc0c240aee1a1101310306f8e113181b13140300f324e4f800030efcdfeee2f10a1002e61d31e1eff9112d190cfe07ec11f2ee00dcf61406e31b0ef707de11f32c24f80b0dec04160afbf908060bf10502f3eff8fd00e406f102f5e803e8ec100d0cecd6fa0af804fb08f6fd22f70bef10f4f504f608020ce6fd23f1ef09f5fa15e815000a170908ee01f8fc050007f3dfe1270ffa0203ef23edff1bf600f20ad6120e14e9180104e222f2050723f7f0e8fb23d5de00f8de12f617f80715f2f7112e07f93421ed21cc05d41903f81300002004051ef7013e11f91d00eef8041600f6eff813eb050cf8ee27e9fe0719f407d8f51cf9120104f3f2de1bed291b0b25d5e311dbf523fbe3efebe00e1412feeff8ff000000fce51b0b1a04ec04dedfee130a04f7f2eff80a00f301f9e01f1dfe2016fdf00005e8bdf4eefff5f7ff14131ae8fe04020b06d8240d1efd0711f0d8040d1506e3	0.9999899390858993
5	4	11	1	t	\N	\N		2027-01-02 14:41:04	\N	\N	[]	f	[]	f	\N	\N	\N	\N	\N	\N	\N	\N	\N	11	0	\N	\N	\N
6	4	12	0	f	telegram:1003	Bob	It sleeps under the stairs, beside the boiler.	2027-01-02 14:41:04	\N	https://t.me/help_chat/12	[]	f	[]	f	\N	\N	\N	\N	\N	\N	\N	11	\N	11	1	english	\\x090af43f0817de081c04e90710fd13fc0cf517d815fc180b08f8fd1b07f602f8e3ff300d1a05f4071811fc09f324e3cc0701120bf72fee07070d051408fcecfb06fed5ff0ef10df310e6e5ee17ff0600fa0a0217f22120f9f60207e7defb14fe0ff2ef01e6171e10eefdfd1005e9e4022f1c12f51efcdb061ffb0a07e6f7eb00f9f901ff31f9e2fae52900fde81c06ef0f0cece9ff001dfaeff30001d80bfe02e5090501fb0dd809fa080f1c05ff0e0d1ceef605dff302030eed10f615f4f2f30dd9deed1e19f4050f0502f4e7f7fdec0dda092127f0ee16d80ed2df2ffeed0011e2fbf1e703d709e83801f90900362518ed07feec11d0f3fb10f91a06dfe0faf0e1f5fb0de7f6eb36dbfb0f1a04dbfe01071ee2e92a0ffdf208e70126150704f11ef6fb01fafdf601f708f917fd0fe6feddeaee10cf160703f60b05dfed0b00f9ecfcf8ebd13411fd1cfdf927fa000ef41dfc0103f302fd0fddfb010d0e05fffd0aed1233f9fdf203f7f50419f503ebf322fb092e0eedf5f8e4fa11150510f7	0
7	4	13	1	t	\N	\N		2027-01-02 14:41:04	\N	\N	[]	f	[]	f	\N	\N	\N	\N	\N	\N	\N	12	\N	11	2	\N	\N	\N
8	4	16	0	f	telegram:1004	Cat	Where can I park my bicycle?	2027-01-02 14:56:05	\N	https://t.me/help_chat/16	[]	f	[]	f	\N	\N	\N	\N	\N	\N	\N	\N	\N	16	0	english	\\x2029f4f811090d081e10080d1e0d1e140b1f0bfb210d05fdda01f408edf4eb0506eef805f7f41a01fdfb0ee90b1820f427eb29081803f4ecddfe0ae332ebed0fece9fa0e18f7fafaf2d6fc030d01eedfdffa2c202b081f182006cdf8f301dc0102e9f42221f911170e0d0f08071802f6200ce211f9ff1a0ff7070416f7fdf800e6fa06e31ff6fdfcf5ff20fd11ed13f0fdef07f8e8e4f510070515050e17e907091518f9df14f0ed0de0e7f0160a130ee403f409e304e0ecfd04e707fd430bfefce3f6f5f4f21b0a0b1cf5f5e107da080febd80b00db05fcf9f0dbec0cfaf00019e52ceff9060fddd606c50a052818f20b0eeb1af30c0522e70cff0ed30dc0f4fe02e400e9e5f6f1fbf6181b1604fa16f8f7fe0609021e0a190cf2f3f8fddd24f5edfb10ea06ee3013fbf41e3cfa01d7fded19f402edf6e6fdf80327df0f010009fd06f2020b1100faed14f70a10fffc1cf0fd05e5ee11f507f00bfa02fa080500eb04f4de0c10f4f524f104f41a03f9f7ecf1da0e081620f1e1d21aed1aece6	0.9999733311979278
9	4	17	0	f	telegram:1003	Bob	Put it in the yard behind the kitchen.	2027-01-02 14:56:05	\N	https://t.me/help_chat/17	[]	f	[]	f	\N	\N	\N	\N	\N	\N	\N	16	\N	16	1	english	\\x1d15fa000ff1ea02ff1112fcfc0802f81505fee7071531f50a13f424f5f31ffae7f7010c060b240611021af7ff0b0aff48df1006f80de2fb0bff11021fff0106f7f3fe17170b0618f000f3fd10e60719e607111d0c2a1dfefbf8ebe3f40de9f900e4d42300f6fd03f706011d00e7f00e030ef5fd2ff3f2f31801f20f070d060001250cfb2fff0c0d07282adde3f402e9f203f3f701e0e50a081b07f20e03220401f9f8e2e6ff0302050e110d28052d2708022afb1801f00017c31cf8190ef91af9e4f611effcf8fd00ead8f1eef609dc1ce5e61001f0d51701fff9edfce4ed0010f8fa160107ecf204ffc51313f62415051e0300ee02241af2fb0809e1eddcd5fac9e704facdef120afcd721fe15e4f3172c0df90103f7121201e814f300fe21ef03f712f70be52701fbf709250512fbfdf8f4e615c8fbefe5e8db1dfbf81200f10c0ffff90e2ff80febecf80223f8e802f6e40ff70224f410d90e0c0b3505f2f90cdff5f20cf403ee05dbfaf60cf0f2e42c1ae3050813f209f5f115e003fd0f	0
\.


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.outbox (id, key, purpose, chat_key, person_key, spot, notice, decision_id, state, created_at, due_at, expires_at, sent_at, sent_key, shown, outdated, reviewed_at) FROM stdin;
1	pending:4:telegram:1001:2027-01-02	notice	telegram:1001	telegram:1001	{}	\N	\N	sent	2027-01-02 14:25:59.89551	2027-01-02 14:25:59.89551	\N	2027-01-02 14:26:00.127263	1	\N	f	\N
2	welcome:4:2027-01-02T14:25:59.961191+00:00	welcome	telegram:-1000000001005	\N	{"chat_key": "telegram:-1000000001005", "message_key": null, "thread_key": null, "private_to": null, "token": null}	\N	\N	sent	2027-01-02 14:25:59.961191	2027-01-02 14:25:59.961191	\N	2027-01-02 14:26:00.146966	4	\N	f	\N
3	reply:telegram:-1000000001005:2	notice	telegram:-1000000001005	telegram:1001	{"chat_key": "telegram:-1000000001005", "message_key": "2", "thread_key": null, "private_to": "telegram:1001", "token": null}	\N	\N	sent	2027-01-02 14:25:59.987687	2027-01-02 14:25:59.987687	\N	2027-01-02 14:26:00.169354	\N	\N	f	\N
4	reply:telegram:-1000000001005:3	notice	telegram:-1000000001005	telegram:1001	{"chat_key": "telegram:-1000000001005", "message_key": "3", "thread_key": null, "private_to": "telegram:1001", "token": null}	\N	\N	sent	2027-01-02 14:26:00.039676	2027-01-02 14:26:00.039676	\N	2027-01-02 14:26:00.197803	\N	\N	f	\N
5	reply:telegram:-1000000001005:8	notice	telegram:-1000000001005	telegram:1001	{"chat_key": "telegram:-1000000001005", "message_key": "8", "thread_key": null, "private_to": "telegram:1001", "token": null}	\N	\N	sent	2027-01-02 14:41:03.760343	2027-01-02 14:41:03.760343	\N	2027-01-02 14:41:03.813494	\N	\N	f	\N
6	reply:telegram:-1000000001005:9	answer	telegram:-1000000001005	telegram:1004	{"chat_key": "telegram:-1000000001005", "message_key": "9", "thread_key": null, "private_to": null, "token": null}	\N	4	sent	2027-01-02 14:41:04.282543	2027-01-02 14:41:04.282543	\N	2027-01-02 14:41:04.536478	10	4f53cda18c2baa0c	f	\N
7	press:1006	notice	telegram:-1000000001005	telegram:1004	{"chat_key": "telegram:-1000000001005", "message_key": "10", "thread_key": null, "private_to": "telegram:1004", "token": "1006"}	\N	\N	sent	2027-01-02 14:41:04.616603	2027-01-02 14:41:04.616603	\N	2027-01-02 14:41:04.697279	\N	\N	f	\N
8	reply:telegram:-1000000001005:14	notice	telegram:-1000000001005	telegram:1002	{"chat_key": "telegram:-1000000001005", "message_key": "14", "thread_key": null, "private_to": "telegram:1002", "token": null}	\N	\N	sent	2027-01-02 14:56:05.323699	2027-01-02 14:56:05.323699	\N	2027-01-02 14:56:05.367934	15	\N	f	\N
9	reply:telegram:-1000000001005:18	notice	telegram:-1000000001005	telegram:1004	{"chat_key": "telegram:-1000000001005", "message_key": "18", "thread_key": null, "private_to": null, "token": null}	{"lead": [[{"text": "I answer repeat questions with this community's past answers, and say so when I don't know.", "url": null, "bold": false}], [{"text": "/ask QUESTION: or mention me, or write to me directly", "url": null, "bold": false}], [{"text": "/accept: on the message that answered your question", "url": null, "bold": false}], [{"text": "/quiz TOPIC: a quiz question, generated from what I know", "url": null, "bold": false}], [{"text": "/expert on|off: get unanswered questions like those you answered", "url": null, "bold": false}], [{"text": "/privacy: what I store", "url": null, "bold": false}], [{"text": "/forgetme: erase what I have from you", "url": null, "bold": false}]], "quote": null, "footer": [], "buttons": [], "poll": null}	\N	waiting	2027-01-02 15:11:05.796231	2027-01-02 15:11:05.796231	\N	\N	\N	\N	f	\N
\.


--
-- Data for Name: people; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.people (key, name, is_owner, forgotten_at) FROM stdin;
telegram:1001	\N	t	\N
telegram:1002	\N	f	2027-01-02 14:56:05.280275
telegram:1003	Bob	f	\N
\.


--
-- Data for Name: phrasings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.phrasings (id, thread_id, origin, text, removed, encoder, vector, words) FROM stdin;
1	1	source	When does the canteen open?	f	english	\\xf6a3782860ae4e29c09f3e2b6815ae26892821a7919d4eaa94a9692d3e2a33ac259c4aae6e26e4ae5e28b7ab382602a4c6987ea041225ea8fb22469aa1a8ddac9527521ffc1f5f3016306d242e26162a62286fab7eac7b252826f128aea59c297826e026d8a704a8e4226a256211182a782094a96b9f062c41a5780842ae302bca2774a931a87e2a482c51ae01a747a896a25aae01a958a765101c25021ce022f0a282252326ff2596a8c629d6a0cc2a722652229b07262cefaf491c33aa4417b617b32c912d8b2cf82832265d28ae25c92891ab0723ce290ca846acaa1cf625de30559efba40130641d7da725abc3294aa45b29862998ab69af0c2c9fa400806eaefbaf681d092a382626aec0a9881d4ea4c72afba217ad96ac4ca67aa59ba922232d288c22c3a7181dffae3c175d1e5b2cde21a7a935207a2c5a286b2ab1a257ab3b24839beca5e5a659254ba4c5ad702b78296b282c296a28812a2f9ad825f12b00a813a519a436a8292258a2062b6326c2a70aa374a1c12cc43037a86cac03275fa40f200eaa362bf1a9cba5e72886a41ea72828bd21692e5921432a38a56530731da32a422f06ae7ca2679e3ea6c515da99ceafa8a4aa29d226af2100005f313baafc1f97a888231b96dd9bb02ded29a42c7c23f225cc2d7d2c2c2804258b2e3c2967a77c2043ad1ba9689e08aeef9f1229492950a185ae2bac8daa0fadf8a47f2bcfab6ca1eea636aae228bd28b12c4f2030aee72d502112285120ccac059fa5ae02aa95a4ba9eb0acf629ed27ca292aa8f9264dab662aa12277acdaa37fac46acda1fb826c32610a8772c9ba79b215ea9c9af402cf127d4a985a791abb9ab12a3a1ac549df42806a4aa2f221be421f02411a6a49f18a9e729572c0080f0254a9dd1223e2b65283ba78f1e46a7fa29962a4928c02cdcaaab21b5a8e8297cab7226bd9f6fab4ea8d724ec2d029f681e5eac6aa8a02bd490a82bee2cfb2d7eac001a7ba78f23bcac37297ba830ace82303ac5eab43a423a77f2a361a1630dfa34da005abbea2532a22a8372cd2a08ea6caaf2fa8c6a7c4a8d4a4b1a534a9	\\x1c0ee823e66d453c5158226fa48370a4e9a5e8af
2	3	source	Handbook › Lockers: A locker costs 5 euros a month. Dalia Haddad is the treasurer.	f	english	\\x8fa2892801a049264a1ad62cd21bbf2a3a985d2d1e2793af62aa99203da47b2311277ba80aa1e82238a87bae7e248ea48e2cad24e6a7eeaa122c1aa67fac13abd523480cea9c22272026e62868ac4f23571d1d2822ae84a68f98a725862b0d3016a2c720d929372e0126e794bea827a92e30e7ab672d1f2f89a5642a6bac709f802cfaac7028962ef12210a776a68fa57624e6a54d24812a491ec029042b3cabb7ac87a4732910183fa0f1a6982825ad592bfe1fcaa1541e731cf120a0aa1a2aba26cf2fae222d90c22945144a1ceba821a46fa6dc279dac84256b2545a7be90de9f7e26d7a678a554283dad16a1cd2875292c240728a0a973af92ac39a90080bfa7dc2b84accf2906a56c970b2bce245dad202d6c26cd8ee0a786a4b7a0bd2a122c12a6c12fcb1cef2604a64b2ceba9cc2cf716e02bcba3a12e082416a416a6892a35ac09a728a72d2e5da7c3a522af1ea5879c6d2023aac9a99329f42d2eac141ca3a40dae5aab61a504ac8ba904af9d21fb1b712a3aa7611bb92cb6a58f2e25a1cca44b248a26dc20b7adada8551cfea06ca57fa7531a3128082aba28f32663237728412d4d2f56abe329c6281a2d76ac352cc12af8a8032ad1a0042a00001c2bfe2911a3472960304315a0af9e2b991e3da797aa4da93923ef2a3f29c925e0275cac55a22eada3a8ae9a7d1b0c2126ae5a21902130271cae232aeea7521a82a9cd2904ac4fae9da2dc26f825b62cc02ac2a97b25019e08189e9d35ae27b0282d7fa93d2c0cac1baca1aca9a3bd24dd2c1fa69b29519d4d14be2b4cac572422a95c257ea48dad4eac89a4842e4726922ce429daa8492e73289b28c72f661c64a90aadd0202ca98e2bd9a29029f7a49ba80d1a28261bae9e27bcac2a2d0080562a50a5bca3d2a9bfa9baa61926d22ceca5e130112bc8a488a72a1e37b0942098099127b3a7b3a42f294029d125d926519fccab16a8782a3f27eba32c20b4a8ff215fa924a90022cea7cdaa1d1f6c2a68a35eab52a6e5a3e19d632e04afe52187a6b2a80f232e98e928dba0d32887a4cca14029b1a97a968297b0b0fbae1ea2	\\xc6d8e5080a139e0cfc942618e66d453cae2bb1840610b68e66c70098c59a53b02b1582bf92054de671366ce643beb7e8
4	5	source	How can I reset my password?	f	english	\\xe4a226ac45acb4a98aa90e2c851d52263a2c8f248ca92b29752af1a931a933a09dab6a30b9a405ae8c1fa5a7e4a8cf98f19e30a282a4a7287fae06a1ed231c23c120ad274da151277dab87248d2a29a104ae379fd3adf727d22d1626dba91b2c4d295c17e62f1c204723eaa400ad332a9e2b502c0f2a572ad11f1c950da8b42d6eaceba4601260209a280aa150adc9a9d4accca844262929261d38acb22ccb2ffcac4ea995a46929272f0b2c6f27829d76245eaa4a2962a8b9a93292c3ad38a65f2a11249dac582ca228dca52d2473ad682904a8022fb42ddba4d9261d2854aaac212a2b6a2656a2c6a41725f9232327b9a80723f01d0aa899a924a5759f008089ac8f23bfa8a51d37a7ccabb11ed3ab5baa2a294b287a274daaa8ae9ea3a926cfa40f21b6a2e22445a60c9f7a2df0a541274ba93829e1a7ffa65c2191a66f25631dfe2731ace59f952deba893a9ff2543a711a3cb2a9dab9d2aa40c2c26462bc4254925c1a92415cea47ea1fe22f9906d241da83aad02ad4e2ea62814a4fb1cda1f58a98d2df9a9bb975b2c43a6928c73a82126b4aebe299f287f2a83abbc2b2817ad20c7ac762d8ea8ea228324952dd1a50ba98dab73a2a52dcfae71ad00005fa568adba2966a67a2bf0a47d24bb2aa4a872a55c29672fbc24bda426303b2d3aaa3d2d29b0d72206afe82b011f45a5f6290291a00b2c2d9a216122d42cbba58418f130882938a4962c1e14b5a963a56321f92a030f33a687a96ca52a2ad8aaed21bb2740a5dea94d2e45abc19daf24dc2bf2a7a8246aae0ba78a2c3aa4e429ba17372135a86ba86cad5b2c14aa892e482c3f27fd2df0ae90ac5629f0ad16a7a82de5a1acac52a99aaa31ad8e287f2aa929309e4ba91aa516984b0386810080b1a153ac632c50272f2c162168aad4207fad44addaa9382aab263521c0a597a891a925a51726e01447a82a1a2ca427ade22cad2c269c2e2d212b75a022a99d11b722ceab5bb1f2a7ada97b97d9a6aba50d9a3e2a1f2a1d2c8eab369ef120341e2b270a2468aed22d2228c42c1aa07824842918a96caee1200128bf2a1e2393ac	\\x179fae204dbf9d50d2ba3c637dd081958dce53b871366ce6
6	7	source	Where can I park my bicycle?	f	english	\\x1f2da42e99a749a58329af2525283725c22c262919252228ce2c1928d82c4e2a1027e92c592794a23c2d4228f422d29e21ae6119a2a73825ffa9b9a7b6aa93225923e2a901a5ed22cda5bda73d2cea1639a0dba186287cabdc26912b1d2d7ca72a2ea2aa7c2e1a25ab2b2a209fa762aa92ad1d9d3e26acac0530aaaa2baaa8286eaa58ab22a3a028c22bdaa5f1a382a36ca8c3ae71a153200d28fd19afa952ad50adeba3062f0e2de52e5625092dd42b182de22316b02fa533a82c18d6ad68196b1d33ab72a77e2d3c2d8fa46a29832ba1282828a728db246f24912b8a1d7fa6222dc627d7ac89297ca48a99162cc8289ea5a6247c20212bf3a509a02aa500802bacf1a31823a9acea2c19a6879e05a14ba7e0970e2dae9f54292aaa1f2a2ba93aa096a9392456a5c9ab6eacf4a60429a824d522d52ae42191287b2b3fab2c24bb25b32aae2b59a45bad772a37a9f3a91f2815ad10ac0ea90e2b5c26052a7b2868ac811fbca7ee25a9acea2023ad7daaff9eb121e0ab962405a05b314527809cc0a090ac82a6e4a6e1a799a8462c4a263527672c0ba70ca7e5acb7241cae3725ae28b4aa76ae3b273313fead94228aa075a4fea8d8ad7baad627b1a311a900000e2c60acf82e75a9bca49d23c528a9adb3ae0e24c2b02326ee21682ea42b62a84a278928d5aa392c1ba8d927d322812ddcab88278b956f2831af4f2825b191a7b69d9d1d75ac629459ab5cac89a6dba8fda117a68a2b422cfa2aa12016a3102beca4f5a53d9ce323e0253e1dd52c3d26082ce92784a835a8e4a42da095adb82dfba612aa48a22c292aab1424cda9b02f2d2ac7a192a7bf2ccb3084a3341b7cae74a02daaf32be4a7f21c26aa93a61aac8e9e42a57a1e3e2e3eadb128e51a0080f225f79f262377a8991d06277b299e94e6a32eaa4d2a0ba6b62644290997aca06c2c47a9139fbd2260acdda96a2934a78b243fa9482712a4621c96a3f824fb220615c0aad620d7a772adcb27322961a748a7d22db8a8c92078a7252c6c1fc0a485a550aae4a828ae6328fa24242b272df6a8faac62af302c35aa1d2c8caa3bac	\\x9dec290346938f1dd2ba3c638dce53b8337d07c471366ce6
\.


--
-- Data for Name: quiz_grounds; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.quiz_grounds (quiz_id, answer_id, thread_id, heading, text) FROM stdin;
\.


--
-- Data for Name: quiz_requests; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.quiz_requests (id, key, chat_id, person_key, spot, topic, attempts) FROM stdin;
\.


--
-- Data for Name: quizzes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.quizzes (id, question, options, right_option, sentence) FROM stdin;
\.


--
-- Data for Name: roles; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.roles (person_key, chat_id, is_moderator, is_staff, is_expert, is_bridge) FROM stdin;
telegram:1003	4	t	f	f	f
\.


--
-- Data for Name: shares; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.shares (source_id, chat_id) FROM stdin;
\.


--
-- Data for Name: sources; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sources (id, key, kind, title, shared_with_all, base_url) FROM stdin;
1	faq:/data/faq.csv	faq	faq.csv	t	\N
2	facts:/data/facts.csv	facts	facts.csv	t	\N
3	document:/data/handbook.md	document	handbook.md	t	\N
4	telegram:-1000000001005	chat	help	f	\N
\.


--
-- Data for Name: state; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.state (name, value) FROM stdin;
followed_change	{"id": 13}
\.


--
-- Data for Name: threads; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.threads (id, entry_id, source_id, import_id, key, origin, question, body, asker_key, asker_name, asked_at, url, retired, "position") FROM stdin;
1	1	1	1	a1a07adfd0a47a15-1	source	When does the canteen open?		\N	\N	\N	\N	f	\N
2	2	2	2	f2619fe49682cb78db38965b	source	Walter Okoye · runs		\N	\N	\N	\N	f	\N
3	3	3	3	handbook.md#afc20e5855fd1189	source	Handbook › Lockers		\N	\N	\N	\N	f	0
5	4	4	\N	9	source	How can I reset my password?		telegram:1004	Cat	2027-01-02 14:41:03	https://t.me/help_chat/9	f	\N
7	7	4	\N	16	source	Where can I park my bicycle?		telegram:1004	Cat	2027-01-02 14:56:05	https://t.me/help_chat/16	f	\N
\.


--
-- Data for Name: uploads; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.uploads (source_id, person_key) FROM stdin;
\.


--
-- Data for Name: verdicts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.verdicts (decision_id, person_key, by_moderator, is_right, given_at) FROM stdin;
4	telegram:1004	f	t	2027-01-02 14:41:04.587741
\.


--
-- Name: answers_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.answers_id_seq', 8, true);


--
-- Name: audit_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.audit_id_seq', 3, true);


--
-- Name: changes_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.changes_id_seq', 13, true);


--
-- Name: citations_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.citations_id_seq', 1, true);


--
-- Name: decisions_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.decisions_id_seq', 9, true);


--
-- Name: draft_originals_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.draft_originals_id_seq', 1, false);


--
-- Name: draft_rejections_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.draft_rejections_id_seq', 1, false);


--
-- Name: drafts_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.drafts_id_seq', 1, false);


--
-- Name: entries_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.entries_id_seq', 7, true);


--
-- Name: fact_verdicts_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.fact_verdicts_id_seq', 1, false);


--
-- Name: facts_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.facts_id_seq', 1, true);


--
-- Name: imports_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.imports_id_seq', 3, true);


--
-- Name: inbox_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.inbox_id_seq', 17, true);


--
-- Name: messages_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.messages_id_seq', 9, true);


--
-- Name: outbox_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.outbox_id_seq', 9, true);


--
-- Name: phrasings_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.phrasings_id_seq', 6, true);


--
-- Name: quiz_requests_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.quiz_requests_id_seq', 1, false);


--
-- Name: sources_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.sources_id_seq', 4, true);


--
-- Name: threads_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.threads_id_seq', 7, true);


--
-- Name: alembic_version alembic_version_pkc; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


--
-- Name: answers pk_answers; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers
    ADD CONSTRAINT pk_answers PRIMARY KEY (id);


--
-- Name: audit pk_audit; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit
    ADD CONSTRAINT pk_audit PRIMARY KEY (id);


--
-- Name: changes pk_changes; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.changes
    ADD CONSTRAINT pk_changes PRIMARY KEY (id);


--
-- Name: chats pk_chats; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.chats
    ADD CONSTRAINT pk_chats PRIMARY KEY (id);


--
-- Name: citations pk_citations; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.citations
    ADD CONSTRAINT pk_citations PRIMARY KEY (id);


--
-- Name: console_tokens pk_console_tokens; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.console_tokens
    ADD CONSTRAINT pk_console_tokens PRIMARY KEY (digest);


--
-- Name: copies pk_copies; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.copies
    ADD CONSTRAINT pk_copies PRIMARY KEY (thread_id);


--
-- Name: decisions pk_decisions; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT pk_decisions PRIMARY KEY (id);


--
-- Name: digest_readers pk_digest_readers; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.digest_readers
    ADD CONSTRAINT pk_digest_readers PRIMARY KEY (person_key);


--
-- Name: dismissals pk_dismissals; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.dismissals
    ADD CONSTRAINT pk_dismissals PRIMARY KEY (kind, subject_id);


--
-- Name: draft_originals pk_draft_originals; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.draft_originals
    ADD CONSTRAINT pk_draft_originals PRIMARY KEY (id);


--
-- Name: draft_rejections pk_draft_rejections; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.draft_rejections
    ADD CONSTRAINT pk_draft_rejections PRIMARY KEY (id);


--
-- Name: drafts pk_drafts; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT pk_drafts PRIMARY KEY (id);


--
-- Name: duplicates pk_duplicates; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.duplicates
    ADD CONSTRAINT pk_duplicates PRIMARY KEY (thread_id, original_id);


--
-- Name: entries pk_entries; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entries
    ADD CONSTRAINT pk_entries PRIMARY KEY (id);


--
-- Name: fact_verdicts pk_fact_verdicts; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.fact_verdicts
    ADD CONSTRAINT pk_fact_verdicts PRIMARY KEY (id);


--
-- Name: facts pk_facts; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.facts
    ADD CONSTRAINT pk_facts PRIMARY KEY (id);


--
-- Name: imports pk_imports; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.imports
    ADD CONSTRAINT pk_imports PRIMARY KEY (id);


--
-- Name: inbox pk_inbox; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT pk_inbox PRIMARY KEY (id);


--
-- Name: messages pk_messages; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT pk_messages PRIMARY KEY (id);


--
-- Name: outbox pk_outbox; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT pk_outbox PRIMARY KEY (id);


--
-- Name: people pk_people; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.people
    ADD CONSTRAINT pk_people PRIMARY KEY (key);


--
-- Name: phrasings pk_phrasings; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.phrasings
    ADD CONSTRAINT pk_phrasings PRIMARY KEY (id);


--
-- Name: quiz_grounds pk_quiz_grounds; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.quiz_grounds
    ADD CONSTRAINT pk_quiz_grounds PRIMARY KEY (quiz_id, answer_id);


--
-- Name: quiz_requests pk_quiz_requests; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.quiz_requests
    ADD CONSTRAINT pk_quiz_requests PRIMARY KEY (id);


--
-- Name: quizzes pk_quizzes; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.quizzes
    ADD CONSTRAINT pk_quizzes PRIMARY KEY (id);


--
-- Name: roles pk_roles; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.roles
    ADD CONSTRAINT pk_roles PRIMARY KEY (person_key, chat_id);


--
-- Name: shares pk_shares; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.shares
    ADD CONSTRAINT pk_shares PRIMARY KEY (source_id, chat_id);


--
-- Name: sources pk_sources; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sources
    ADD CONSTRAINT pk_sources PRIMARY KEY (id);


--
-- Name: state pk_state; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.state
    ADD CONSTRAINT pk_state PRIMARY KEY (name);


--
-- Name: threads pk_threads; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.threads
    ADD CONSTRAINT pk_threads PRIMARY KEY (id);


--
-- Name: uploads pk_uploads; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT pk_uploads PRIMARY KEY (source_id);


--
-- Name: verdicts pk_verdicts; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.verdicts
    ADD CONSTRAINT pk_verdicts PRIMARY KEY (decision_id, person_key);


--
-- Name: answers uq_answers_thread_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers
    ADD CONSTRAINT uq_answers_thread_id_key UNIQUE (thread_id, key);


--
-- Name: decisions uq_decisions_chat_id_message_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT uq_decisions_chat_id_message_key UNIQUE (chat_id, message_key);


--
-- Name: draft_originals uq_draft_originals_message_id; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.draft_originals
    ADD CONSTRAINT uq_draft_originals_message_id UNIQUE (message_id);


--
-- Name: draft_originals uq_draft_originals_thread_id; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.draft_originals
    ADD CONSTRAINT uq_draft_originals_thread_id UNIQUE (thread_id);


--
-- Name: inbox uq_inbox_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT uq_inbox_key UNIQUE (key);


--
-- Name: messages uq_messages_source_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT uq_messages_source_id_key UNIQUE (source_id, key);


--
-- Name: outbox uq_outbox_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT uq_outbox_key UNIQUE (key);


--
-- Name: quiz_requests uq_quiz_requests_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.quiz_requests
    ADD CONSTRAINT uq_quiz_requests_key UNIQUE (key);


--
-- Name: sources uq_sources_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sources
    ADD CONSTRAINT uq_sources_key UNIQUE (key);


--
-- Name: threads uq_threads_source_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.threads
    ADD CONSTRAINT uq_threads_source_id_key UNIQUE (source_id, key);


--
-- Name: ix_answers_author_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_answers_author_key ON public.answers USING btree (author_key);


--
-- Name: ix_answers_with_held_for; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_answers_with_held_for ON public.answers USING btree (held_for) WHERE (held_for IS NOT NULL);


--
-- Name: ix_answers_with_origin; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_answers_with_origin ON public.answers USING btree (origin) WHERE ((origin)::text = 'moderator'::text);


--
-- Name: ix_answers_with_review; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_answers_with_review ON public.answers USING btree (review) WHERE (review IS NOT NULL);


--
-- Name: ix_audit_answer_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_audit_answer_id ON public.audit USING btree (answer_id);


--
-- Name: ix_audit_person_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_audit_person_key ON public.audit USING btree (person_key);


--
-- Name: ix_audit_source_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_audit_source_id ON public.audit USING btree (source_id);


--
-- Name: ix_audit_thread_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_audit_thread_id ON public.audit USING btree (thread_id);


--
-- Name: ix_citations_answer_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_citations_answer_id ON public.citations USING btree (answer_id);


--
-- Name: ix_citations_message_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_citations_message_id ON public.citations USING btree (message_id);


--
-- Name: ix_citations_outgoing_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_citations_outgoing_id ON public.citations USING btree (outgoing_id);


--
-- Name: ix_citations_thread_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_citations_thread_id ON public.citations USING btree (thread_id);


--
-- Name: ix_copies_original_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_copies_original_id ON public.copies USING btree (original_id);


--
-- Name: ix_decisions_answer_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_decisions_answer_id ON public.decisions USING btree (answer_id);


--
-- Name: ix_decisions_asker_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_decisions_asker_key ON public.decisions USING btree (asker_key);


--
-- Name: ix_decisions_chat_id_decided_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_decisions_chat_id_decided_at ON public.decisions USING btree (chat_id, decided_at);


--
-- Name: ix_decisions_decided_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_decisions_decided_at ON public.decisions USING btree (decided_at);


--
-- Name: ix_decisions_listed; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_decisions_listed ON public.decisions USING btree (decided_at, id, chat_id, reason, outcome, form, fine_type, message_key, thread_id, answer_id);


--
-- Name: ix_decisions_thread_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_decisions_thread_id ON public.decisions USING btree (thread_id);


--
-- Name: ix_draft_originals_digest; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_draft_originals_digest ON public.draft_originals USING btree (digest);


--
-- Name: ix_draft_originals_source_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_draft_originals_source_id ON public.draft_originals USING btree (source_id);


--
-- Name: ix_draft_rejections_source_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_draft_rejections_source_id ON public.draft_rejections USING btree (source_id);


--
-- Name: ix_draft_rejections_wording; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_draft_rejections_wording ON public.draft_rejections USING btree (wording);


--
-- Name: ix_drafts_original_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_drafts_original_id ON public.drafts USING btree (original_id);


--
-- Name: ix_drafts_phrasing_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_drafts_phrasing_id ON public.drafts USING btree (phrasing_id);


--
-- Name: ix_duplicates_original_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_duplicates_original_id ON public.duplicates USING btree (original_id);


--
-- Name: ix_duplicates_state; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_duplicates_state ON public.duplicates USING btree (state);


--
-- Name: ix_fact_verdicts_claim; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_fact_verdicts_claim ON public.fact_verdicts USING btree (claim);


--
-- Name: ix_fact_verdicts_source_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_fact_verdicts_source_id ON public.fact_verdicts USING btree (source_id);


--
-- Name: ix_facts_answer_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_facts_answer_id ON public.facts USING btree (answer_id);


--
-- Name: ix_facts_claim; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_facts_claim ON public.facts USING btree (claim);


--
-- Name: ix_facts_message_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_facts_message_id ON public.facts USING btree (message_id);


--
-- Name: ix_facts_object_word; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_facts_object_word ON public.facts USING btree (object_word);


--
-- Name: ix_facts_subject_word; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_facts_subject_word ON public.facts USING btree (subject_word);


--
-- Name: ix_imports_source_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_imports_source_id ON public.imports USING btree (source_id);


--
-- Name: ix_inbox_chat_key_message_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_inbox_chat_key_message_key ON public.inbox USING btree (chat_key, message_key);


--
-- Name: ix_inbox_claimed_until; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_inbox_claimed_until ON public.inbox USING btree (claimed_until);


--
-- Name: ix_inbox_step_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_inbox_step_id ON public.inbox USING btree (step, id);


--
-- Name: ix_messages_author_key_source_id_sent_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_messages_author_key_source_id_sent_at ON public.messages USING btree (author_key, source_id, sent_at);


--
-- Name: ix_messages_source_id_conversation; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_messages_source_id_conversation ON public.messages USING btree (source_id, conversation);


--
-- Name: ix_messages_source_id_sent_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_messages_source_id_sent_at ON public.messages USING btree (source_id, sent_at);


--
-- Name: ix_outbox_chat_key_sent_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_outbox_chat_key_sent_at ON public.outbox USING btree (chat_key, sent_at);


--
-- Name: ix_outbox_chat_key_sent_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_outbox_chat_key_sent_key ON public.outbox USING btree (chat_key, sent_key);


--
-- Name: ix_outbox_decision_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_outbox_decision_id ON public.outbox USING btree (decision_id);


--
-- Name: ix_outbox_outdated; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_outbox_outdated ON public.outbox USING btree (outdated);


--
-- Name: ix_outbox_person_key_created_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_outbox_person_key_created_at ON public.outbox USING btree (person_key, created_at);


--
-- Name: ix_outbox_state; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_outbox_state ON public.outbox USING btree (state);


--
-- Name: ix_phrasings_thread_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_phrasings_thread_id ON public.phrasings USING btree (thread_id);


--
-- Name: ix_phrasings_with_origin; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_phrasings_with_origin ON public.phrasings USING btree (origin) WHERE ((origin)::text = 'moderator'::text);


--
-- Name: ix_quiz_grounds_thread_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_quiz_grounds_thread_id ON public.quiz_grounds USING btree (thread_id);


--
-- Name: ix_quiz_requests_chat_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_quiz_requests_chat_id ON public.quiz_requests USING btree (chat_id);


--
-- Name: ix_roles_chat_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_roles_chat_id ON public.roles USING btree (chat_id);


--
-- Name: ix_shares_chat_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_shares_chat_id ON public.shares USING btree (chat_id);


--
-- Name: ix_threads_asked_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_threads_asked_at ON public.threads USING btree (asked_at);


--
-- Name: ix_threads_asker_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_threads_asker_key ON public.threads USING btree (asker_key);


--
-- Name: ix_threads_entry_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_threads_entry_id ON public.threads USING btree (entry_id);


--
-- Name: ix_threads_import_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_threads_import_id ON public.threads USING btree (import_id);


--
-- Name: ix_threads_listed; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_threads_listed ON public.threads USING btree (entry_id, source_id, retired, import_id);


--
-- Name: search_by_vector; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX search_by_vector ON public.phrasings USING hnsw (search_vector public.halfvec_ip_ops);


--
-- Name: search_by_words; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX search_by_words ON public.phrasings USING gin (search_words);


--
-- Name: answers fk_answers_thread_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers
    ADD CONSTRAINT fk_answers_thread_id FOREIGN KEY (thread_id) REFERENCES public.threads(id) ON DELETE CASCADE;


--
-- Name: audit fk_audit_answer_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit
    ADD CONSTRAINT fk_audit_answer_id FOREIGN KEY (answer_id) REFERENCES public.answers(id) ON DELETE SET NULL;


--
-- Name: audit fk_audit_source_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit
    ADD CONSTRAINT fk_audit_source_id FOREIGN KEY (source_id) REFERENCES public.sources(id) ON DELETE SET NULL;


--
-- Name: audit fk_audit_thread_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit
    ADD CONSTRAINT fk_audit_thread_id FOREIGN KEY (thread_id) REFERENCES public.threads(id) ON DELETE SET NULL;


--
-- Name: chats fk_chats_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.chats
    ADD CONSTRAINT fk_chats_id FOREIGN KEY (id) REFERENCES public.sources(id) ON DELETE CASCADE;


--
-- Name: citations fk_citations_outgoing_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.citations
    ADD CONSTRAINT fk_citations_outgoing_id FOREIGN KEY (outgoing_id) REFERENCES public.outbox(id) ON DELETE CASCADE;


--
-- Name: copies fk_copies_original_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.copies
    ADD CONSTRAINT fk_copies_original_id FOREIGN KEY (original_id) REFERENCES public.answers(id) ON DELETE SET NULL;


--
-- Name: copies fk_copies_thread_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.copies
    ADD CONSTRAINT fk_copies_thread_id FOREIGN KEY (thread_id) REFERENCES public.threads(id) ON DELETE CASCADE;


--
-- Name: decisions fk_decisions_answer_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT fk_decisions_answer_id FOREIGN KEY (answer_id) REFERENCES public.answers(id) ON DELETE SET NULL;


--
-- Name: decisions fk_decisions_chat_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT fk_decisions_chat_id FOREIGN KEY (chat_id) REFERENCES public.sources(id) ON DELETE CASCADE;


--
-- Name: decisions fk_decisions_thread_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT fk_decisions_thread_id FOREIGN KEY (thread_id) REFERENCES public.threads(id) ON DELETE SET NULL;


--
-- Name: digest_readers fk_digest_readers_person_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.digest_readers
    ADD CONSTRAINT fk_digest_readers_person_key FOREIGN KEY (person_key) REFERENCES public.people(key) ON DELETE CASCADE;


--
-- Name: draft_originals fk_draft_originals_message_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.draft_originals
    ADD CONSTRAINT fk_draft_originals_message_id FOREIGN KEY (message_id) REFERENCES public.messages(id) ON DELETE CASCADE;


--
-- Name: draft_originals fk_draft_originals_source_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.draft_originals
    ADD CONSTRAINT fk_draft_originals_source_id FOREIGN KEY (source_id) REFERENCES public.sources(id) ON DELETE CASCADE;


--
-- Name: draft_originals fk_draft_originals_thread_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.draft_originals
    ADD CONSTRAINT fk_draft_originals_thread_id FOREIGN KEY (thread_id) REFERENCES public.threads(id) ON DELETE CASCADE;


--
-- Name: draft_rejections fk_draft_rejections_source_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.draft_rejections
    ADD CONSTRAINT fk_draft_rejections_source_id FOREIGN KEY (source_id) REFERENCES public.sources(id) ON DELETE CASCADE;


--
-- Name: drafts fk_drafts_original_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT fk_drafts_original_id FOREIGN KEY (original_id) REFERENCES public.draft_originals(id) ON DELETE CASCADE;


--
-- Name: drafts fk_drafts_phrasing_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT fk_drafts_phrasing_id FOREIGN KEY (phrasing_id) REFERENCES public.phrasings(id) ON DELETE SET NULL;


--
-- Name: duplicates fk_duplicates_original_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.duplicates
    ADD CONSTRAINT fk_duplicates_original_id FOREIGN KEY (original_id) REFERENCES public.threads(id) ON DELETE CASCADE;


--
-- Name: duplicates fk_duplicates_thread_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.duplicates
    ADD CONSTRAINT fk_duplicates_thread_id FOREIGN KEY (thread_id) REFERENCES public.threads(id) ON DELETE CASCADE;


--
-- Name: fact_verdicts fk_fact_verdicts_source_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.fact_verdicts
    ADD CONSTRAINT fk_fact_verdicts_source_id FOREIGN KEY (source_id) REFERENCES public.sources(id) ON DELETE CASCADE;


--
-- Name: facts fk_facts_answer_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.facts
    ADD CONSTRAINT fk_facts_answer_id FOREIGN KEY (answer_id) REFERENCES public.answers(id) ON DELETE CASCADE;


--
-- Name: facts fk_facts_message_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.facts
    ADD CONSTRAINT fk_facts_message_id FOREIGN KEY (message_id) REFERENCES public.messages(id) ON DELETE CASCADE;


--
-- Name: imports fk_imports_source_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.imports
    ADD CONSTRAINT fk_imports_source_id FOREIGN KEY (source_id) REFERENCES public.sources(id) ON DELETE CASCADE;


--
-- Name: messages fk_messages_source_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT fk_messages_source_id FOREIGN KEY (source_id) REFERENCES public.sources(id) ON DELETE CASCADE;


--
-- Name: outbox fk_outbox_decision_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT fk_outbox_decision_id FOREIGN KEY (decision_id) REFERENCES public.decisions(id) ON DELETE SET NULL;


--
-- Name: phrasings fk_phrasings_thread_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.phrasings
    ADD CONSTRAINT fk_phrasings_thread_id FOREIGN KEY (thread_id) REFERENCES public.threads(id) ON DELETE CASCADE;


--
-- Name: quiz_grounds fk_quiz_grounds_quiz_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.quiz_grounds
    ADD CONSTRAINT fk_quiz_grounds_quiz_id FOREIGN KEY (quiz_id) REFERENCES public.quizzes(id) ON DELETE CASCADE;


--
-- Name: quiz_requests fk_quiz_requests_chat_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.quiz_requests
    ADD CONSTRAINT fk_quiz_requests_chat_id FOREIGN KEY (chat_id) REFERENCES public.chats(id) ON DELETE CASCADE;


--
-- Name: quizzes fk_quizzes_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.quizzes
    ADD CONSTRAINT fk_quizzes_id FOREIGN KEY (id) REFERENCES public.outbox(id) ON DELETE CASCADE;


--
-- Name: roles fk_roles_chat_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.roles
    ADD CONSTRAINT fk_roles_chat_id FOREIGN KEY (chat_id) REFERENCES public.sources(id) ON DELETE CASCADE;


--
-- Name: roles fk_roles_person_key; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.roles
    ADD CONSTRAINT fk_roles_person_key FOREIGN KEY (person_key) REFERENCES public.people(key) ON DELETE CASCADE;


--
-- Name: shares fk_shares_chat_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.shares
    ADD CONSTRAINT fk_shares_chat_id FOREIGN KEY (chat_id) REFERENCES public.chats(id) ON DELETE CASCADE;


--
-- Name: shares fk_shares_source_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.shares
    ADD CONSTRAINT fk_shares_source_id FOREIGN KEY (source_id) REFERENCES public.sources(id) ON DELETE CASCADE;


--
-- Name: threads fk_threads_entry_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.threads
    ADD CONSTRAINT fk_threads_entry_id FOREIGN KEY (entry_id) REFERENCES public.entries(id);


--
-- Name: threads fk_threads_import_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.threads
    ADD CONSTRAINT fk_threads_import_id FOREIGN KEY (import_id) REFERENCES public.imports(id) ON DELETE SET NULL;


--
-- Name: threads fk_threads_source_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.threads
    ADD CONSTRAINT fk_threads_source_id FOREIGN KEY (source_id) REFERENCES public.sources(id) ON DELETE CASCADE;


--
-- Name: uploads fk_uploads_source_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT fk_uploads_source_id FOREIGN KEY (source_id) REFERENCES public.sources(id) ON DELETE CASCADE;


--
-- Name: verdicts fk_verdicts_decision_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.verdicts
    ADD CONSTRAINT fk_verdicts_decision_id FOREIGN KEY (decision_id) REFERENCES public.decisions(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


