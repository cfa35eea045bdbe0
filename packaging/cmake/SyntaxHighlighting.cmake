# Defines the target SyntaxHighlighting: KSyntaxHighlighting built for Qt 6, and the folder of its definitions.
#
# Debian 12 has the library only for Qt 5, but its Qt Creator carries a Qt 6 build that needs nothing else of Qt Creator.
# That is unpacked into the build folder, with the headers of the Qt 5 package.

add_library(SyntaxHighlighting INTERFACE)

find_package(KF6SyntaxHighlighting QUIET)
if(KF6SyntaxHighlighting_FOUND)
    target_link_libraries(SyntaxHighlighting INTERFACE KF6::SyntaxHighlighting)
    return()
endif()

set(unpacked "${PROJECT_BINARY_DIR}/syntax-highlighting")
set(private_library "${PROJECT_BINARY_DIR}/lib/gatewalk/libKSyntaxHighlighting.so.9")
if(NOT EXISTS "${private_library}")
    set(packages qtcreator qtcreator-data libkf5syntaxhighlighting-dev)
    message(NOTICE "Unpacking KSyntaxHighlighting into the build folder from Debian's packages: ${packages}")
    file(MAKE_DIRECTORY "${unpacked}")
    execute_process(COMMAND apt-get download -qq ${packages}
        WORKING_DIRECTORY "${unpacked}" RESULT_VARIABLE failed ERROR_VARIABLE problem)
    if(failed)
        message(FATAL_ERROR "The desktop app needs KSyntaxHighlighting for Qt 6. Install KF6SyntaxHighlighting, or on "
            "Debian 12 run `apt-get update`, or configure with -DGATEWALK_GUI=OFF.\n${problem}")
    endif()
    file(GLOB archives "${unpacked}/*.deb")
    foreach(archive IN LISTS archives)
        execute_process(COMMAND dpkg -x "${archive}" "${unpacked}/root" COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
    file(GLOB library "${unpacked}/root/usr/lib/*/qtcreator/libKSyntaxHighlighting.so.9.*")
    if(NOT library)
        message(FATAL_ERROR "This system's qtcreator package has no KSyntaxHighlighting. Install KF6SyntaxHighlighting.")
    endif()
    file(COPY "${unpacked}/root/usr/include/KF5/KSyntaxHighlighting/" DESTINATION "${unpacked}/include")
    file(COPY "${unpacked}/root/usr/share/qtcreator/generic-highlighter/syntax"
        DESTINATION "${PROJECT_BINARY_DIR}/share/gatewalk")
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib/gatewalk")
    file(COPY_FILE "${library}" "${private_library}")
    file(COPY_FILE "${unpacked}/root/usr/share/doc/libkf5syntaxhighlighting-dev/copyright" "${unpacked}/copyright"
        RESULT lacks_notice)
    file(REMOVE_RECURSE "${unpacked}/root" ${archives})
endif()

target_include_directories(SyntaxHighlighting SYSTEM INTERFACE "${unpacked}/include" "${unpacked}/include/KSyntaxHighlighting")
target_link_libraries(SyntaxHighlighting INTERFACE "${private_library}" Qt6::Gui)
