use std::net::IpAddr;

use ipnet::IpNet;

/// Some addresses and networks that an operator has named.
#[derive(Clone, Debug, Default)]
pub(crate) struct Networks(Vec<IpNet>);

impl Networks {
    /// Reads the values of `flag`, which an error names.
    pub(crate) fn parse(flag: &str, networks: &[String]) -> Result<Networks, String> {
        let parse = |text: &str| {
            let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
            network.map_err(|_| format!("{flag} {text:?} is not like 10.0.0.1 or 10.0.0.0/8"))
        };
        networks.iter().map(|text| parse(text.trim())).collect::<Result<_, _>>().map(Networks)
    }

    pub(super) fn contains(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address))
    }
}
