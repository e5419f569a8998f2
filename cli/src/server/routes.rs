//! What a port serves: its services, with health and reflection for them.

use std::convert::Infallible;

use tonic::body::Body;
use tonic::server::NamedService;
use tonic::service::{Routes, RoutesBuilder};
use tonic_health::ServingStatus;
use tonic_health::server::HealthReporter;
use tower::Service;

const STANDARD_SERVICES: [&str; 3] =
    ["grpc.health.v1.Health", "grpc.reflection.v1.ServerReflection", "grpc.reflection.v1alpha.ServerReflection"];

#[derive(Default)]
pub struct Served {
    routes: RoutesBuilder,
    names: Vec<&'static str>,
}

pub struct Health {
    reporter: HealthReporter,
    names: Vec<&'static str>,
}

impl Served {
    pub fn add<S>(&mut self, service: S)
    where
        S: Service<http::Request<Body>, Response = http::Response<Body>, Error = Infallible, Future: Send>,
        S: NamedService + Clone + Send + Sync + 'static,
    {
        self.routes.add_service(service);
        self.names.push(S::NAME);
    }

    pub fn into_routes(self) -> Routes {
        self.routes.routes()
    }

    pub async fn finish(self) -> anyhow::Result<(Routes, Health)> {
        let (reporter, health_service) = tonic_health::server::health_reporter();
        let reflection = || {
            let builder = tonic_reflection::server::Builder::configure()
                .include_reflection_service(false)
                .register_encoded_file_descriptor_set(meno_proto::PUBLIC_DESCRIPTORS)
                .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
                .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
                .register_encoded_file_descriptor_set(tonic_reflection::pb::v1::FILE_DESCRIPTOR_SET)
                .register_encoded_file_descriptor_set(tonic_reflection::pb::v1alpha::FILE_DESCRIPTOR_SET);
            let public = self.names.iter().filter(|name| name.starts_with("meno.v1."));
            public.chain(&STANDARD_SERVICES).fold(builder, |builder, &name| builder.with_service_name(name))
        };
        let (v1, v1alpha) = (reflection().build_v1()?, reflection().build_v1alpha()?);
        let routes = self.routes.routes().add_service(health_service).add_service(v1).add_service(v1alpha);

        let health = Health { reporter, names: self.names };
        health.set(ServingStatus::Serving).await;
        Ok((routes, health))
    }
}

impl Health {
    pub async fn set(&self, status: ServingStatus) {
        // The empty name stands for the whole server.
        for name in self.names.iter().chain(&[""]) {
            self.reporter.set_service_status(name, status).await;
        }
    }

    /// Ends the health watches, which would otherwise hold their connections open.
    pub async fn close(mut self) {
        self.set(ServingStatus::NotServing).await;
        for name in self.names.iter().chain(&[""]) {
            self.reporter.clear_service_status(name).await;
        }
    }
}
