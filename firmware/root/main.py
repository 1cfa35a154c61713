import firmware

firmware.run()
