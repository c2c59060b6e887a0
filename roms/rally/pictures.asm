; Rally's own glyphs and sprites. They follow the font, where the VIC can see them.

        +next_glyph ~LEFT_WALL
RIGHT_WALL      = LEFT_WALL + 1
BRICKS          = LEFT_WALL + 2
NET             = LEFT_WALL + 3
SPARE_BALL      = LEFT_WALL + 4
+pixels [%.....###,%###.....,%###.####,%........,%..####..]
+pixels [%.....###,%###.....,%###.####,%........,%.######.]
+pixels [%.....###,%###.....,%###.####,%........,%.######.]
+pixels [%.....###,%###.....,%........,%..####..,%.######.]
+pixels [%.....###,%###.....,%#######.,%..####..,%.######.]
+pixels [%.....###,%###.....,%#######.,%........,%..####..]
+pixels [%.....###,%###.....,%#######.,%........,%........]
+pixels [%.....###,%###.....,%........,%........,%........]

        +next_glyph ~LEFT_FOOT          ; where a wall ends, clear of the hint
RIGHT_FOOT      = LEFT_FOOT + 1
        !byte %.....###, %.....###, 0, 0, 0, 0, 0, 0
        !byte %###....., %###....., 0, 0, 0, 0, 0, 0

        +next_glyph ~COLUMN             ; add its height in pixels, 0 to 8
        !for .height, 0, GLYPH_BYTES {
                !fill GLYPH_BYTES - .height, 0
                !fill .height, %.######.
        }

SPRITE_BYTES    = 64
!macro sprite .rows {
        !for .row, 0, len(.rows) - 1 { !be24 .rows[.row] << 8 }
        !align SPRITE_BYTES - 1, 0, 0
}

        !align SPRITE_BYTES - 1, 0, 0
ball_picture
        +sprite [$7800, $fc00, $fc00, $fc00, $fc00, $7800]
bat_picture                             ; shown at twice the width
        +sprite [$7ffe, $ffff, $ffff, $7ffe]
