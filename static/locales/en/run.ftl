run-stop-out-of-time = Time ran out while the program was still running here.
run-stop-out-of-steps = The program is still running, and is followed no further.
run-stop-false-assumption = This assumption is false, so the run is dropped.
