"""What is known of providers and models before a call: addresses, presets, prices and traits."""
