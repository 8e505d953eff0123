-F ../common/files.f
isolane_response_queue.sv
isolane_request_ring.sv
isolane_slip_encoder.sv
isolane_uart_rx.sv
isolane_slip_decoder.sv
isolane_uart_bridge.sv
isolane_uart_tx.sv
isolane_axil_bridge.sv
