# The engines that `drydock play` knows as "starter".
drydock_engine(starter-chess SOURCES chess.cpp)
drydock_engine(starter-shogi SOURCES shogi.cpp)
