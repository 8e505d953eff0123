"""What SIDH, SIKE, eSIDH and the Yoo signature share. All are broken and must not protect data.

Curves stay projective throughout, and no secret reaches a pointer, a count or a choice of routine.
"""
