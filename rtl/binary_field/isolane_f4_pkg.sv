// Elements of F_4^m = F_2^m[u] / (u^2 + u + 1), and the binary-field unit's instruction word.
package isolane_f4_pkg;
  import isolane_binary_pkg::*;

  typedef logic [FieldBits-1:0] half_t;  // bit i is the coefficient of z^i
  typedef logic [2*FieldBits-1:0] wide_t;
  typedef half_t [1:0] element_t;  // [0] + [1] u
  typedef logic [$clog2(Registers)-1:0] register_t;
  typedef logic [$clog2(MicrocodeWords)-1:0] entry_t;

  typedef struct packed {
    logic [1:0] spare;
    logic [1:0] condition;
    register_t  result;
    register_t  a;
    register_t  b;
  } operands_t;

  typedef struct packed {
    logic [8:0] times;
    entry_t     entry;
  } call_t;

  typedef struct packed {
    logic       last;
    logic [3:0] opcode;
    operands_t  operands;  // or a call_t
  } word_t;

  // Puts the modulus's tail in the place of z^m. That lowers the degree by m less the tail's.
  function automatic wide_t fold(wide_t value);
    fold = wide_t'(value[FieldBits-1:0]);
    for (int place = 0; place < $clog2(ModulusTail + 1); place++) begin
      if (ModulusTail[place]) fold ^= value >> FieldBits << place;
    end
  endfunction
endpackage
