// Wine replaces PATH, TEMP and the home folder, so the first Windows program sets them itself.
Object.assign(process.env, JSON.parse(process.env.SHIP_GATE_TEST_VARIABLES));
