//! A call in progress. Only a few of one caller's work at once, so that a burst
//! of them leaves connections and cores to everybody else.

use std::ops::Deref;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{Place, Quotas, Turn};
use crate::caller::{Caller, Payer, Viewer};
use crate::error::Result;
use crate::wire::Delivery;

pub struct Call<Who = Arc<Caller>> {
    who: Who,
    pub(super) payer: Payer,
    turn: Mutex<Turn>,
    place: Arc<Place>,
    delivery: Option<Delivery>,
}

impl Quotas {
    /// Waits for the caller's turn.
    pub async fn begin_call<Who>(
        &self,
        who: Who,
        payer: Payer,
        delivery: Option<Delivery>,
    ) -> Result<Call<Who>> {
        let place = Arc::new(self.calls.take(payer, 1)?);
        Ok(Call {
            turn: Mutex::new(self.working.enter(payer).await?),
            who,
            payer,
            place,
            delivery,
        })
    }
}

impl Call {
    pub fn viewer(&self) -> Viewer {
        Viewer::User(self.who.clone())
    }
}

impl<Who> Call<Who> {
    /// Lets the caller's next call work, while this one waits for a search or in another queue.
    pub fn yield_turn(&self) {
        *self.turn.lock() = Turn::default();
    }

    /// Counts as in progress until its answer has been written. A stream must not.
    pub fn until_delivered(self) -> Self {
        self.keep_until_delivered(self.place.clone());
        self
    }

    pub(super) fn keep_until_delivered(&self, place: Arc<Place>) {
        if let Some(delivery) = &self.delivery {
            delivery.keep(place);
        }
    }
}

impl<Who> Deref for Call<Who> {
    type Target = Who;

    fn deref(&self) -> &Who {
        &self.who
    }
}
