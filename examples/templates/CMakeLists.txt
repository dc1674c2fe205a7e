# Assembles share/drydock/templates/GAME-LANGUAGE, the folders that `drydock new` copies. What
# several of them share is written once here.

set(chess_protocol UCI)
set(chess_notation fen)
set(chess_perft 197,281)
set(shogi_protocol USI)
set(shogi_notation sfen)
set(shogi_perft 719,731)

# Left for `drydock new` to fill in.
set(TOOLCHAIN @TOOLCHAIN@)

# Each of these fills `folder` for `game`, and sets what the README says of the language.

macro(assemble_c)
  drydock_copy_folder(c/common ${folder})
  drydock_copy_folder(c/${game} ${folder})
  set(driver clang)
  set(dialect c)
  set(flags -std=gnu23)
  configure_file(clang.mk.in ${folder}/Makefile @ONLY)
  set(language_name C)
  set(percent "`PERCENT_OF_TIME_USED` in `main.c`")
  set(rows "`main.c` | The main loop, and the use of time"
           "`search.c`, `search.h` | The search"
           "`evaluation.c` | What a position is worth"
           "`position.c`, `position.h` | The board and the rules"
           "`notation.c` | Positions and moves as text"
           "`game.h` | What the search asks of the game")
endmacro()

macro(assemble_cpp)
  foreach(source ${game}.cpp ${game}.h protocol.h search.h)
    configure_file(../${source} ${folder}/${source} COPYONLY)
  endforeach()
  set(driver clang++)
  set(dialect c++)
  set(flags "-std=c++23 -fno-exceptions")
  set(library_headers " \\\n    -isystem /usr/include/wasm32-wasi/c++/v1")
  set(packages " libc++-22-dev-wasm32")
  configure_file(clang.mk.in ${folder}/Makefile @ONLY)
  set(language_name C++)
  set(percent "`kPercentOfTimeUsed` in `protocol.h`")
  set(rows "`${game}.cpp` | `main`"
           "`protocol.h` | The main loop, and the use of time"
           "`search.h` | The search"
           "`${game}.h` | The board, the rules and what a position is worth")
endmacro()

macro(assemble_rust)
  drydock_copy_folder(rust/common ${folder})
  drydock_copy_folder(rust/${game} ${folder})
  set(language_name Rust)
  set(percent "`PERCENT_OF_TIME_USED` in `src/main.rs`")
  set(rows "`src/main.rs` | The main loop, and the use of time"
           "`src/search.rs` | The search"
           "`src/evaluation.rs` | What a position is worth"
           "`src/position.rs` | The board and the rules"
           "`src/notation.rs` | Positions and moves as text"
           "`src/hash.rs` | The hash that finds repetitions")
endmacro()

function(assemble game language)
  set(folder ${PROJECT_BINARY_DIR}/share/drydock/templates/${game}-${language})
  cmake_language(CALL assemble_${language})
  foreach(fact protocol notation perft)
    set(${fact} ${${game}_${fact}})
  endforeach()
  list(TRANSFORM rows REPLACE "^.+$" "| \\0 |")
  list(JOIN rows "\n" files)
  configure_file(README.md.in ${folder}/README.md @ONLY)
endfunction()

foreach(game chess shogi)
  foreach(language c cpp rust)
    assemble(${game} ${language})
  endforeach()
endforeach()
