"""Prints the seconds that NumPy takes to read a table of numbers, without the time that Python takes to start."""
import sys
import time

import numpy

began = time.perf_counter()
numpy.loadtxt(sys.argv[1], delimiter=",")
print(time.perf_counter() - began)
