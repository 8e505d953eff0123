-F ../common/files.f
isolane_slip_encoder.sv
isolane_uart_rx.sv
isolane_slip_decoder.sv
isolane_uart_bridge.sv
isolane_uart_tx.sv
isolane_uart.sv
