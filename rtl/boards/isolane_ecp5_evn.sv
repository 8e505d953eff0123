// Lattice ECP5 evaluation board. The 12 MHz clock comes from its USB chip; the serial port is on the PMOD header.
module isolane_ecp5_evn #(
    parameter int PllMultiply = 50,
    parameter int PllDivide   = 6
) (
    input  logic       clk12_i,
    input  logic       reset_n_i,
    input  logic       uart_rx_i,
    output logic       uart_tx_o,
    output logic [3:0] led_n_o
);
  logic [3:0] led;

  assign led_n_o = ~led;

  isolane_uart_board #(.InputHz(12_000_000), .PllMultiply(PllMultiply), .PllDivide(PllDivide)) u_board (
      .board_clk_i(clk12_i), .button_i(!reset_n_i), .uart_rx_i, .uart_tx_o, .led_o(led)
  );
endmodule
