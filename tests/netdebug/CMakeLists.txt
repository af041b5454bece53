add_library(netdebug_test_support STATIC fake_peer.cpp streams.cpp)
target_link_libraries(netdebug_test_support PUBLIC test_support seedscope::diagnosis seedscope::link)
target_compile_options(netdebug_test_support PRIVATE -O0)

add_test_program(netdebug
    TESTS alignment_test.cpp protocol_test.cpp replay_test.cpp trace_test.cpp
    LIBRARIES netdebug_test_support)

add_test_program(link
    TESTS access_test.cpp peer_hub_test.cpp web_socket_test.cpp
    LIBRARIES netdebug_test_support Qt6::WebSockets)
