-F ../keccak/files.f
-F ../link/files.f
isolane_bus_decoder.sv
isolane_firmware_ram.sv
isolane_sponge_feeder.sv
isolane_peripherals.sv
isolane_cycle_counter.sv
isolane_profiler.sv
isolane_core.sv
