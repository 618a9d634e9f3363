//! A parsed address. In the extension the browser parses it, so a check and a fetch cannot disagree.

#[derive(Clone, Debug)]
pub struct Url {
    /// With its colon: `https:`.
    pub protocol: String,
    pub has_credentials: bool,
    pub hostname: String,
    /// Empty for the scheme's default.
    pub port: String,
    pub pathname: String,
    /// With its question mark, or empty.
    pub search: String,
    /// With its `#`, or empty.
    pub hash: String,
}

impl Url {
    #[cfg(not(target_arch = "wasm32"))]
    pub fn parse(text: &str) -> Option<Self> {
        use ::url::quirks;
        let url = ::url::Url::parse(text).ok()?;
        Some(Self {
            protocol: quirks::protocol(&url).into(),
            has_credentials: !quirks::username(&url).is_empty() || !quirks::password(&url).is_empty(),
            hostname: quirks::hostname(&url).into(),
            port: quirks::port(&url).into(),
            pathname: quirks::pathname(&url).into(),
            search: quirks::search(&url).into(),
            hash: quirks::hash(&url).into(),
        })
    }

    pub fn is_web(&self) -> bool {
        matches!(self.protocol.as_str(), "https:" | "http:")
    }

    pub fn origin(&self) -> String {
        let colon = if self.port.is_empty() { "" } else { ":" };
        [&self.protocol, "//", &self.hostname, colon, &self.port].concat()
    }

    /// The address to request: no credentials and no fragment.
    pub fn href(&self) -> String {
        self.origin() + &self.pathname + &self.search
    }
}
