//! The text of statements. Each is made by [`sql!`], so that one test can prepare them all.

use sqlx::postgres::{PgArguments, PgRow};
use sqlx::query::{Query, QueryAs, QueryScalar};
use sqlx::{FromRow, Postgres};

#[derive(Clone, Copy)]
pub struct Sql(pub &'static str);

#[cfg(test)]
inventory::collect!(Sql);

/// A statement, from the pieces that `concat!` takes.
///
/// It names the columns that it reads. With `*`, a prepared statement fails as soon as a migration
/// adds a column.
macro_rules! sql {
    ($($piece:expr),+ $(,)?) => {{
        const SQL: $crate::store::sql::Sql = $crate::store::sql::Sql(concat!($($piece),+));
        #[cfg(test)]
        inventory::submit!(SQL);
        SQL
    }};
}

impl Sql {
    pub fn query<'q>(self) -> Query<'q, Postgres, PgArguments> {
        sqlx::query(self.0)
    }

    pub fn query_as<'q, T>(self) -> QueryAs<'q, Postgres, T, PgArguments>
    where
        T: for<'r> FromRow<'r, PgRow>,
    {
        sqlx::query_as(self.0)
    }

    pub fn query_scalar<'q, T>(self) -> QueryScalar<'q, Postgres, T, PgArguments>
    where
        (T,): for<'r> FromRow<'r, PgRow>,
    {
        sqlx::query_scalar(self.0)
    }
}

#[cfg(test)]
mod tests {
    use sqlx::{Executor, SqlSafeStr};

    use super::Sql;
    use crate::testing::Service;

    #[tokio::test]
    async fn every_statement_fits_the_schema() {
        let service = Service::start().await;
        let mut complaints = Vec::new();
        for Sql(text) in inventory::iter::<Sql> {
            let mut db = service.store.db().await.unwrap();
            if let Err(cause) = db.conn().prepare(text.into_sql_str()).await {
                complaints.push(format!("{cause}: {text}"));
            }
        }
        service.stop().await;
        assert!(complaints.is_empty(), "{}", complaints.join("\n\n"));
        assert!(inventory::iter::<Sql>.into_iter().count() > 80);
    }

    #[test]
    fn no_statement_reads_every_column() {
        for Sql(text) in inventory::iter::<Sql> {
            let words: Vec<_> = text.split_whitespace().collect();
            let text = words.join(" ");
            for star in ["SELECT *", "RETURNING *", ", *", ".*"] {
                assert!(!text.contains(star), "{text}");
            }
        }
    }
}
