"""What tests share: real databases, real servers, and clients for them."""
