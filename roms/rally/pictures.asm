; Rally's own glyphs and sprites, and the map of its boxes. They follow the font, where the VIC
; can see them.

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

        +next_glyph ~EMPTY_MARK
STAY_MARK       = EMPTY_MARK + 1
RIGHT_MARK      = EMPTY_MARK + 2
LEFT_MARK       = EMPTY_MARK + 3
+pixels [%........,%........,%...#....,%...#....]
+pixels [%........,%........,%...##...,%..##....]
+pixels [%........,%..###...,%######..,%.######.]
+pixels [%...##...,%..###...,%#######.,%#######.]
+pixels [%........,%..###...,%######..,%.######.]
+pixels [%........,%........,%...##...,%..##....]
+pixels [%........,%........,%...#....,%...#....]
+pixels [%........,%........,%........,%........]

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

; The upper half of the character set is a small bitmap, which panel.asm draws in.
MAP_GLYPH       = 128
MAP_GLYPHS      = 128
        !fill FONT + MAP_GLYPH * GLYPH_BYTES - *, 0
map_pixels
        +blank_glyphs MAP_GLYPHS
