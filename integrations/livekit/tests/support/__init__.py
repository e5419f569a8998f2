import atexit
import time

# LiveKit's native library logs from a thread of its own as it is unloaded, and aborts the process if Python has begun
# to shut down by then. This is registered first, so it runs after the unloading.
atexit.register(time.sleep, 0.5)
