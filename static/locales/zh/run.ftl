run-stop-out-of-time = 时间已到，程序还在这里运行。
run-stop-out-of-steps = 程序仍在运行，不再继续跟踪。
run-stop-false-assumption = 这个假设不成立，本次运行被舍弃。
