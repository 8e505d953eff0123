// Digilent Nexys Video, through its own USB serial port.
module isolane_nexys_video #(
    parameter int PllMultiply = 10,
    parameter int PllDivide   = 10
) (
    input  logic       clk100_i,
    input  logic       reset_n_i,
    input  logic       uart_rx_i,
    output logic       uart_tx_o,
    output logic [3:0] led_o
);
  isolane_uart_board #(.InputHz(100_000_000), .PllMultiply(PllMultiply), .PllDivide(PllDivide)) u_board (
      .board_clk_i(clk100_i), .button_i(!reset_n_i), .uart_rx_i, .uart_tx_o, .led_o
  );
endmodule
