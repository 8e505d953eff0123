"""What SQIsign 2.0 and 3.0 share, one module per group of phases. firmware/lib/twodim calls the routines."""
