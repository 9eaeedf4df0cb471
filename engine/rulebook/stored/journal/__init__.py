"""A campaign's recent changes, kept so that what two devices did can be added up."""
