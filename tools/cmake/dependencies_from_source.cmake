# Builds the libraries of others from what tools/fetch-sources put in INTERLOCK_SOURCES, to be linked in. Each
# becomes the target needs::NAME. They get this project's toolchain, and none of their own build systems run.
set(sources ${INTERLOCK_SOURCES})
if(NOT EXISTS ${sources}/enet)
    message(FATAL_ERROR "There are no sources in ${sources}. `tools/fetch-sources ${sources}` gets them.")
endif()

# The C++ runtime goes in too, and the linker may drop each function that nothing calls.
if(WIN32)
    add_link_options(-static)
else()
    add_link_options(-static-libstdc++ -static-libgcc LINKER:--no-undefined LINKER:--as-needed)
    add_compile_options(-ffunction-sections -fdata-sections)
endif()

# FILES are patterns under its folder, and may be less those that match EXCEPT. INCLUDE and DEFINE are for its
# users too; OWN_DEFINE only for itself.
function(interlock_build name)
    cmake_parse_arguments(PARSE_ARGV 1 "" "" "FOLDER;EXCEPT;LANGUAGE" "FILES;INCLUDE;DEFINE;OWN_DEFINE;LINK")
    list(TRANSFORM _FILES PREPEND ${sources}/${_FOLDER}/)
    file(GLOB_RECURSE files ${_FILES})
    if(_EXCEPT)
        list(FILTER files EXCLUDE REGEX ${_EXCEPT})
    endif()
    if(_LANGUAGE)
        set_source_files_properties(${files} PROPERTIES LANGUAGE ${_LANGUAGE})
    endif()
    set(target bundled_${name})
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${files})
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
    target_include_directories(${target} PRIVATE ${_INCLUDE})
    target_compile_definitions(${target} PRIVATE ${_DEFINE} ${_OWN_DEFINE})
    target_compile_options(${target} PRIVATE -w -ffp-contract=off ${optimisation})
    interlock_need(${name} INCLUDE ${_INCLUDE} DEFINE ${_DEFINE} LINK ${target} ${_LINK})
endfunction()

# Libraries that are only headers are this machine's. They suit any system, but they lie in /usr/include among
# glibc's, which do not. So the compiler gets a folder of links to them alone.
set(borrowed ${Interlock_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(header asio asio.hpp CLI flatbuffers fmt glm nlohmann spdlog tiny_gltf.h toml++)
    file(CREATE_LINK /usr/include/${header} ${borrowed}/${header} SYMBOLIC)
endforeach()
foreach(name asio cli flatbuffers glm json tinygltf)
    interlock_need(${name} INCLUDE ${borrowed})
endforeach()
interlock_need(spdlog INCLUDE ${borrowed} DEFINE FMT_HEADER_ONLY)
# GCC 12.4 wrongly warns of fmt 9's buffer, once that is inlined.
target_compile_options(needs::spdlog INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds -Wno-stringop-overflow>)
interlock_need(toml INCLUDE ${borrowed} DEFINE TOML_ENABLE_WINDOWS_COMPAT=0)
find_program(interlock_flatc flatc REQUIRED)

# ENet's portable core, with protocol/enet_layer in the place of unix.c or win32.c.
interlock_build(enet FOLDER enet FILES callbacks.c host.c list.c packet.c peer.c protocol.c
                INCLUDE ${sources}/enet/include)

# What libsodium's configure would find. It chooses among the vector instructions when it runs.
set(sodium_has CONFIGURED NATIVE_LITTLE_ENDIAN HAVE_TI_MODE HAVE_INLINE_ASM HAVE_C_VARARRAYS)
if(NOT WIN32)
    list(APPEND sodium_has _GNU_SOURCE HAVE_PTHREAD HAVE_EXPLICIT_BZERO HAVE_GETPID HAVE_WEAK_SYMBOLS)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND sodium_has HAVE_CPUID HAVE_MMINTRIN_H HAVE_EMMINTRIN_H HAVE_PMMINTRIN_H HAVE_TMMINTRIN_H)
    # Its AES code names the instructions by a pragma of GCC's.
    if(CMAKE_C_COMPILER_ID STREQUAL GNU)
        list(APPEND sodium_has HAVE_WMMINTRIN_H)
    endif()
endif()
set(sodium_headers ${sources}/libsodium/src/libsodium/include)
file(COPY ${sodium_headers}/sodium/export.h ${sources}/libsodium/builds/msvc/version.h DESTINATION ${borrowed}/sodium)
interlock_build(sodium FOLDER libsodium FILES src/libsodium/*.c INCLUDE ${sodium_headers} ${borrowed}
                DEFINE SODIUM_STATIC OWN_DEFINE ${sodium_has})
target_include_directories(bundled_sodium PRIVATE ${sodium_headers}/sodium ${borrowed}/sodium)

if(INTERLOCK_QUICK)
    set(optimisation -O0)
endif()

# As C++, Lua throws its errors, so they run our destructors.
interlock_build(lua FOLDER lua5.4 FILES src/*.c EXCEPT "/(lua|luac|linit|loadlib|liolib|loslib)[.]c$" LANGUAGE CXX
                INCLUDE ${sources}/lua5.4/src ${borrowed}/lua)
file(CONFIGURE OUTPUT ${borrowed}/lua/lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"\"\n")
interlock_build(sqlite FOLDER sqlite3 FILES amalgamation/sqlite3.c INCLUDE ${sources}/sqlite3/amalgamation
                OWN_DEFINE SQLITE_OMIT_LOAD_EXTENSION HAVE_USLEEP)
interlock_build(zlib FOLDER zlib FILES *.c EXCEPT "/zlib/(gz|.*/)" INCLUDE ${sources}/zlib)

interlock_build(deflate FOLDER libdeflate FILES lib/crc32.c lib/utils.c lib/cpu_features.c
                INCLUDE ${sources}/libdeflate)
interlock_need(httplib INCLUDE ${sources}/cpp-httplib DEFINE CPPHTTPLIB_ZLIB_SUPPORT LINK needs::zlib)

file(CONFIGURE OUTPUT ${borrowed}/prometheus/detail/core_export.h CONTENT "#define PROMETHEUS_CPP_CORE_EXPORT\n")
interlock_build(prometheus FOLDER prometheus-cpp FILES core/src/*.cc
                INCLUDE ${sources}/prometheus-cpp/core/include ${borrowed})
set_target_properties(bundled_prometheus PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

file(GLOB recast_headers ${sources}/recastnavigation/Recast/Include/* ${sources}/recastnavigation/Detour/Include/*)
file(COPY ${recast_headers} DESTINATION ${borrowed}/recastnavigation)
interlock_build(recast FOLDER recastnavigation FILES Recast/Source/*.cpp Detour/Source/*.cpp INCLUDE ${borrowed})
target_include_directories(bundled_recast PRIVATE ${borrowed}/recastnavigation)
