"""Whether handicaps make tables fair, with bots standing in for people."""
