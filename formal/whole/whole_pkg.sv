// Small shapes for the multipliers. An operand is made from a few free bits, each repeated over its neighbours' places.
package whole_pkg;
  typedef logic [63:0] number_t;

  function automatic isolane_fp_pkg::shape_t shape(int cofactor, int two_power, int width, int digit, int passes, int segment);
    return '{
        modulus: (1024'(cofactor) << two_power) - 1, two_power: two_power, width: width,
        tile_x: segment / (digit == segment ? 2 : 1), tile_y: segment, digit: digit, passes: passes,
        segment: segment, rows_per_stage: 2, adder_chunk: 5, adder_stages: 2,
        tile_input_stage: 0, karatsuba: 0
    };
  endfunction

  function automatic number_t spread(logic [31:0] free, int free_bits, int bits);
    spread = '0;
    for (int k = 0; k < bits; k++) spread[k] = free[k*free_bits/bits];
  endfunction
endpackage
