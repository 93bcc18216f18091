//! What the API's description says of every route, so that no handler has to.

use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{HttpAuthScheme, HttpBuilder, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{Content, Info, OpenApi, Ref, Required, ResponseBuilder};
use utoipa::{PartialSchema, ToSchema};

use super::problem::Problem;

/// Adds each path's variables, the errors, and which paths need a bearer token.
pub(crate) fn complete_description(mut api: OpenApi) -> OpenApi {
    api.info = Info::new("Tickwright", env!("CARGO_PKG_VERSION"));
    let components = api.components.get_or_insert_default();
    components.schemas.insert(Problem::name().into(), Problem::schema());
    let bearer = HttpBuilder::new().scheme(HttpAuthScheme::Bearer).bearer_format("JWT").build();
    components.add_security_scheme("bearer", SecurityScheme::Http(bearer));
    for (path, item) in &mut api.paths.paths {
        let operations = [&mut item.get, &mut item.post, &mut item.put, &mut item.delete];
        for operation in operations.into_iter().flatten() {
            complete_operation(path, operation);
        }
    }
    api
}

fn complete_operation(path: &str, operation: &mut Operation) {
    for name in path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}')) {
        let variable = ParameterBuilder::new().name(name).parameter_in(ParameterIn::Path);
        let variable = variable.required(Required::True).schema(Some(String::schema()));
        operation.parameters.get_or_insert_default().push(variable.build().into());
    }
    let problem = Content::new(Some(Ref::from_schema_name(Problem::name())));
    let refusal = ResponseBuilder::new().description("A refusal, and its cause.");
    let refusal = refusal.content("application/problem+json", problem).build();
    operation.responses.responses.insert("default".into(), refusal.into());
    if matches!(
        path.split('/').nth(2),
        Some("me" | "admin" | "queue" | "party" | "lobby" | "chat" | "events")
    ) {
        operation.security = Some(vec![SecurityRequirement::new("bearer", [""; 0])]);
    }
}
