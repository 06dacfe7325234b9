//! A signed-in caller's call in progress. Only a few of one caller's work at once, so that a burst
//! of them leaves connections and cores to everybody else.

use std::ops::Deref;
use std::sync::Arc;

use parking_lot::Mutex;

use super::{Place, Quotas, Turn};
use crate::caller::Caller;
use crate::error::Result;
use crate::wire::Delivery;

pub struct Call {
    caller: Arc<Caller>,
    turn: Mutex<Turn>,
    place: Arc<Place>,
    delivery: Option<Delivery>,
}

impl Quotas {
    /// Waits for the caller's turn.
    pub async fn begin_call(
        &self,
        caller: Arc<Caller>,
        delivery: Option<Delivery>,
    ) -> Result<Call> {
        let place = Arc::new(self.calls.take(caller.payer(), 1)?);
        Ok(Call {
            turn: Mutex::new(self.working.enter(caller.payer()).await?),
            caller,
            place,
            delivery,
        })
    }
}

impl Call {
    /// Lets the caller's next call work, while this one waits for a search or in another queue.
    pub fn yield_turn(&self) {
        *self.turn.lock() = Turn::default();
    }

    /// Counts as in progress until its answer has been written. A stream must not.
    pub fn until_delivered(self) -> Call {
        self.keep_until_delivered(self.place.clone());
        self
    }

    pub(super) fn keep_until_delivered(&self, place: Arc<Place>) {
        if let Some(delivery) = &self.delivery {
            delivery.keep(place);
        }
    }
}

impl Deref for Call {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.caller
    }
}
