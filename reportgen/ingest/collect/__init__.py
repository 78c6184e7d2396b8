"""Step 4: Rows become Counts, which keep only what a report needs. Labels are still spellings here."""
