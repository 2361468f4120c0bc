warpglass_test(core SOURCES disk_cache_test.cpp process_test.cpp values_test.cpp)
