value.key IS NOT NULL AND value.property IS NOT NULL AND value.count IS NOT NULL
