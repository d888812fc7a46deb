"""What the native reader of spreadsheets cannot tell, read from the XML of XLSX and ODS files."""
