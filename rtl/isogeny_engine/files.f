-F ../fp_mul/files.f
-F ../ladder/files.f
isolane_isogeny_engine.sv
isolane_lane_array.sv
isolane_lane.sv
isolane_decoder.sv
isolane_command_queue.sv
isolane_engine_control.sv
isolane_sequencer.sv
isolane_write_schedule.sv
isolane_register_file.sv
isolane_io_register.sv
