"""The sections of the report, and the charts and number formats that they share."""
