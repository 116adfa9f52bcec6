# A toolchain file: builds the SDK for 64-bit Windows on Debian, with g++-mingw-w64-x86-64-posix.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)

# The libraries' headers suit any system, but they lie in /usr/include among glibc's, which do not.
# So the compiler gets a folder of links to them alone. With this name, CMake takes it in /usr/include's place.
set(borrowed_headers ${CMAKE_BINARY_DIR}/borrowed/usr/include)
file(MAKE_DIRECTORY ${borrowed_headers})
foreach(header glm flatbuffers enet sodium sodium.h)
    file(CREATE_LINK /usr/include/${header} ${borrowed_headers}/${header} SYMBOLIC)
endforeach()
set(CMAKE_CXX_FLAGS_INIT "-isystem \"${borrowed_headers}\"")

# Where Debian keeps the CMake packages of glm and FlatBuffers.
file(GLOB host_packages /usr/lib/*-linux-gnu*/cmake)
list(APPEND CMAKE_PREFIX_PATH ${host_packages})
