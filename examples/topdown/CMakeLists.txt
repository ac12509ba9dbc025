daub_add_game(topdown
    SOURCES ground.cpp main.cpp view.cpp
    RULES controller.cpp model.cpp
    TEXTS levels/room.txt levels/track.txt)

set(models brick fence flame house oak pine plain_car plain_fence plain_tree racer saloon van wall)
set(pictures boost finish grass kerb line paving swatches)
list(TRANSFORM models REPLACE ".+" "art/\\0.obj")
list(TRANSFORM pictures REPLACE ".+" "art/\\0.png")
daub_add_game_art(topdown FILES ${models} ${pictures})
