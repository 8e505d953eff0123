// The commands of isolane_shake256.
package isolane_shake_pkg;
  typedef enum logic [2:0] {
    ShakeClear,   // zero the state and the block buffer
    ShakeAbsorb,  // one to four bytes, least significant first
    ShakeFinish,  // pad the last block
    ShakeSqueeze, // one byte
    ShakeRewind,  // the first since a clear notes the state; later ones return to it
    ShakeRehash = 3'd6  // in place of squeezing: hash the start of the output, as a whole message
  } shake_op_e;
endpackage
