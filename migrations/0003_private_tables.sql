-- Keeps Tengen's tables from the roles through which a host publishes the schema over HTTP.
--
-- Row-level security would do that too, but it would also lock out a role that serves or takes
-- backups without owning the tables.

-- Another role would own half of the tables, and neither could then migrate.
DO $$ BEGIN
    IF NOT pg_has_role((SELECT relowner FROM pg_class WHERE oid = 'sessions'::regclass), 'USAGE') THEN
        RAISE '% does not own the tables: run `tengen migrate` as their owner', current_user;
    END IF;
END $$;

CREATE TABLE tengen_tables (name text PRIMARY KEY);

-- Revokes all that the publishing roles may do to those of the tables that the caller owns.
CREATE PROCEDURE tengen_close_tables() LANGUAGE plpgsql AS $$
DECLARE
    -- By their usual names, and whatever PostgREST's `authenticator` can become. A role that
    -- bypasses row-level security, as Supabase's `service_role` does, is the operator's own.
    publishing oid[] := ARRAY (
        WITH RECURSIVE assumed (role) AS (
            SELECT roleid FROM pg_auth_members WHERE member = to_regrole('authenticator')
            UNION SELECT roleid FROM pg_auth_members JOIN assumed ON member = role)
        SELECT oid FROM pg_roles
        WHERE NOT rolbypassrls AND rolname <> current_user
          AND (rolname IN ('anon', 'anonymous', 'web_anon', 'authenticated')
               OR oid IN (SELECT role FROM assumed)));
    granted record;
    heir name;
BEGIN
    IF publishing = '{}' THEN
        RETURN;
    END IF;
    PERFORM pg_advisory_xact_lock(hashtextextended('tengen privileges', 0));
    FOR granted IN
        WITH tables AS (SELECT to_regclass(name)::oid AS oid FROM tengen_tables)
        SELECT c.oid::regclass AS relation, acl.grantee, string_agg(acl.privilege_type, ', ') AS privileges
        FROM pg_class c, aclexplode(c.relacl) acl
        WHERE pg_has_role(c.relowner, 'USAGE') AND acl.grantee <> c.relowner
          AND (acl.grantee = 0 OR acl.grantee = ANY (publishing))
          AND (c.oid IN (SELECT oid FROM tables)
               OR c.relkind = 'S' AND c.oid IN (
                   SELECT objid FROM pg_depend
                   WHERE classid = 'pg_class'::regclass AND refobjid IN (SELECT oid FROM tables)))
        GROUP BY 1, 2
    LOOP
        IF granted.grantee <> 0 THEN
            EXECUTE format('REVOKE ALL ON %s FROM %s CASCADE', granted.relation, granted.grantee::regrole);
            CONTINUE;
        END IF;
        -- Granted to everybody: the roles that sign in to the server keep it.
        FOR heir IN
            SELECT rolname FROM pg_roles
            WHERE rolcanlogin AND NOT rolsuper AND rolname <> 'authenticator' AND oid <> ALL (publishing)
        LOOP
            EXECUTE format('GRANT %s ON %s TO %I', granted.privileges, granted.relation, heir);
        END LOOP;
        EXECUTE format('REVOKE ALL ON %s FROM PUBLIC', granted.relation);
    END LOOP;
END $$;

-- Every migration calls this for each table that it adds. The table gets the
-- privileges of `sessions`, so that a role which could serve before still can.
CREATE PROCEDURE tengen_add_table(new_table text) LANGUAGE plpgsql AS $$
DECLARE
    model regclass := 'sessions';
    granted record;
BEGIN
    INSERT INTO tengen_tables VALUES (new_table);
    FOR granted IN
        SELECT acl.grantee, acl.privilege_type
        FROM pg_class c, aclexplode(coalesce(c.relacl, acldefault('r', c.relowner))) acl
        WHERE c.oid = model
    LOOP
        EXECUTE format('GRANT %s ON %I TO %s', granted.privilege_type, new_table,
                       CASE granted.grantee WHEN 0 THEN 'PUBLIC' ELSE granted.grantee::regrole::text END);
    END LOOP;
    CALL tengen_close_tables();
END $$;

REVOKE ALL ON PROCEDURE tengen_add_table FROM PUBLIC;

INSERT INTO tengen_tables VALUES
    ('_sqlx_migrations'), ('realms'), ('users'), ('sessions'), ('sign_in_attempts'), ('signing_keys'),
    ('audit_events'), ('games'), ('events'), ('requests'), ('ratings'), ('reviews'), ('pulse'), ('outages');

CALL tengen_add_table('tengen_tables');
