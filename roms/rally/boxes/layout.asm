; What the rest of the game must know of BOXES, its zero page, and its panel's glyphs.

BRAIN_BYTES     = 3072
BLANK_BYTE      = 128
NOVICE_SERVES   = 256                   ; a multiple of 256
MENU_ITEMS      = 5

BAR_SERVES      = 100
ROUND           = 20                    ; serves, of which one is shown
FLAT_OUT_ROUND  = 25                    ; serves between one update of the screen and the next

; What player.asm keeps during an approach.
!addr boxes_zero_page = generator_zero_page + generator_zero_page_size
boxes_zero_page_size = 12
stay_bytes      = boxes_zero_page       ; pointers to each move's bytes for the ball's slope
ahead_bytes     = boxes_zero_page + 2
back_bytes      = boxes_zero_page + 4
chosen_bytes    = boxes_zero_page + 6   ; one of those three
trail_length    = boxes_zero_page + 8
choice_timer    = boxes_zero_page + 9
frames_left     = boxes_zero_page + 10
target          = boxes_zero_page + 11

!addr panel_zero_page = boxes_zero_page + boxes_zero_page_size
panel_zero_page_size = 6
view_stay       = panel_zero_page       ; pointers to each move's bytes for one slope
view_ahead      = panel_zero_page + 2
view_back       = panel_zero_page + 4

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

; The upper half of the character set is a small bitmap, which panel.asm draws in.
MAP_GLYPH       = 128
MAP_GLYPHS      = 128
        !fill FONT + MAP_GLYPH * GLYPH_BYTES - *, 0
map_pixels
        +blank_glyphs MAP_GLYPHS
