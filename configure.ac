AC_PREREQ([2.70])
AC_INIT([raykeep], [2.0])
AC_CONFIG_SRCDIR([src/app/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

: "${CFLAGS=-g -O3}"
AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE

AC_MSG_CHECKING([whether $CC supports C23])
saved_cflags=$CFLAGS
CFLAGS="$CFLAGS -std=gnu23"
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[#include "$srcdir/src/compiler_check.h"]])], [AC_MSG_RESULT([yes])], [
    AC_MSG_RESULT([no])
    AC_MSG_ERROR([raykeep is written in C23, and needs GCC 16 or later, or a clang that has constexpr and @%:@embed (19 or later). Select one with CC, as in: ./configure CC=gcc-16])
])
CFLAGS=$saved_cflags

: "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
AC_PROG_RANLIB
AC_SEARCH_LIBS([atan2], [m])
AC_CHECK_FUNCS([memfd_create])
AC_CHECK_MEMBER([struct stat.st_mtim], [], [
    AC_DEFINE([st_mtim], [st_mtimespec])
    AC_DEFINE([st_ctim], [st_ctimespec])
], [#include <sys/stat.h>])

m4_ifndef([PKG_CHECK_MODULES], [m4_fatal([pkg-config is missing: install it and run autoreconf again])])
PKG_CHECK_MODULES([CURSES], [ncursesw >= 6.1])
dnl Its flags may name an X/Open level, which on macOS and the BSDs hides SIGWINCH.
CURSES_CFLAGS=`echo "$CURSES_CFLAGS" | sed 's/-D_XOPEN_SOURCE[[=0-9A-Z_]]*//g'`

PKG_CHECK_MODULES([TEST], [check vterm], [have_test_libraries=yes], [have_test_libraries=no])
AM_CONDITIONAL([HAVE_TEST_LIBRARIES], [test "$have_test_libraries" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
