//! Where a Meno is.

use std::fmt;
use std::str::FromStr;

use tonic::transport::Uri;

/// One URL, or several replicas' with commas between them. `host:port` means `http://host:port`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Address(pub(crate) Vec<Uri>);

impl Address {
    pub(crate) fn uses_tls(&self) -> bool {
        self.0.iter().any(is_tls)
    }
}

pub fn is_tls(url: &Uri) -> bool {
    url.scheme_str() == Some("https")
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let url = |text: &str| {
            let url = if text.contains("://") { text.parse::<Uri>() } else { format!("http://{text}").parse() };
            url.ok().filter(|url| matches!(url.scheme_str(), Some("http" | "https")) && url.host().is_some())
        };
        let urls = text.split(',').map(str::trim).map(url).collect::<Option<_>>();
        urls.map(Self).ok_or("expected an address such as http://127.0.0.1:50051")
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let urls: Vec<_> = self.0.iter().map(|url| url.to_string().trim_end_matches('/').to_owned()).collect();
        formatter.write_str(&urls.join(","))
    }
}
