-F ../common/files.f
isolane_reset_synchroniser.sv
isolane_status_leds.sv
isolane_uart_board.sv
