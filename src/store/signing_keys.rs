//! The keys that sign access tokens, where the operator has configured none.

use std::time::Duration;

use super::Db;
use crate::error::Result;

impl Db {
    /// The keys in PEM, the one that signs first.
    pub async fn signing_keys(&mut self) -> Result<Vec<String>> {
        let query = sql!(
            "SELECT private_pem FROM signing_keys WHERE expire_time IS NULL OR expire_time > now()
             ORDER BY expire_time DESC NULLS FIRST"
        )
        .query_scalar();
        Ok(query.fetch_all(self.conn()).await?)
    }

    /// Makes `pem` the signing key, unless there is one.
    pub async fn offer_signing_key(&mut self, pem: &str) -> Result<()> {
        let query =
            sql!("INSERT INTO signing_keys (private_pem) VALUES ($1) ON CONFLICT DO NOTHING")
                .query();
        query.bind(pem).execute(self.conn()).await?;
        Ok(())
    }

    /// Stops the present key from signing. It still verifies for `grace`.
    pub async fn retire_signing_key(&mut self, grace: Duration) -> Result<()> {
        let query =
            sql!("UPDATE signing_keys SET expire_time = now() + $1 WHERE expire_time IS NULL")
                .query();
        query.bind(grace).execute(self.conn()).await?;
        Ok(())
    }
}
