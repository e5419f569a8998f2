//! `meno.v1.UsageService`, and the internal `AccountService`.

use meno_proto::internal::v1::account_service_server::AccountService;
use meno_proto::internal::v1::{ChargeRequest, ChargeResponse};
use meno_proto::v1::usage_service_server::UsageService;
use meno_proto::v1::{GetUsageRequest, GetUsageResponse};
use meno_runtime::{Caller, Reason, id};
use tonic::{Request, Response, Status};

use super::SessionApi;

const DEFAULT_DAYS: u16 = 30;
const MAX_DAYS: u16 = 400;

#[tonic::async_trait]
impl UsageService for SessionApi {
    async fn get_usage(&self, request: Request<GetUsageRequest>) -> Result<Response<GetUsageResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        let days = match u16::try_from(request.days) {
            Ok(0) => DEFAULT_DAYS,
            Ok(days @ ..=MAX_DAYS) => days,
            _ => return Err(Reason::InvalidField.field("days", format!("may be at most {MAX_DAYS}"))),
        };
        let days = self.0.accounts.usage(&caller.tenant, days).await?;
        Ok(Response::new(GetUsageResponse { days, tokens_per_day: self.0.tenants.get(&caller.tenant).tokens_per_day }))
    }
}

#[tonic::async_trait]
impl AccountService for SessionApi {
    async fn charge(&self, request: Request<ChargeRequest>) -> Result<Response<ChargeResponse>, Status> {
        let ChargeRequest { tenant_id, uses } = request.into_inner();
        id::check_well_formed("tenant_id", &tenant_id)?;
        self.0.accounts.charge(&tenant_id, &uses).await;
        let over_budget = self.0.accounts.is_over(&tenant_id, self.0.tenants.get(&tenant_id).tokens_per_day).await;
        Ok(Response::new(ChargeResponse { over_budget }))
    }
}
