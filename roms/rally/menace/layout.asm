; What the rest of the game must know of MENACE, its zero page, and its pictures.

PLACE_STEP      = 6                     ; pixels from one place for the bat to the next
COLOURS         = BAT_LIMIT / PLACE_STEP + 1    ; of bead: one for each place
BOX_PIXELS      = SLOPES                ; so that a box's number needs no shift
BALL_BOXES      = (BALL_RANGE + BOX_PIXELS - 1) / BOX_PIXELS * SLOPES
WAITING_BOX     = BALL_BOXES
MOST_BEADS      = 10                    ; of a colour, so that a byte can count a whole box

BRAIN_BYTES     = (BALL_BOXES + 1) * COLOURS
BLANK_BYTE      = MOST_BEADS
NOVICE_SERVES   = 2048                  ; a multiple of 256
MENU_ITEMS      = 6

BAR_SERVES      = 200
ROUND           = 200                   ; serves, of which one is shown
FLAT_OUT_ROUND  = 50                    ; serves between one update of the screen and the next

!addr menace_zero_page = generator_zero_page + generator_zero_page_size
menace_zero_page_size = 13
box             = menace_zero_page      ; a pointer to the box being drawn from or changed
beads           = menace_zero_page + 2  ; to that, or to a younger player's copy of it
viewed_box      = menace_zero_page + 4  ; to the one that the panel is looking in
bead_count      = menace_zero_page + 6
bat_goal        = menace_zero_page + 7  ; the x that the machine's bat is walking to,
hesitation      = menace_zero_page + 8  ; after so many frames
open_number     = menace_zero_page + 9  ; the box for the latest ball,
open_colour     = menace_zero_page + 10 ; the bead drawn from it,
open_heading    = menace_zero_page + 11 ; and the ball's heading as it set off
waiting_colour  = menace_zero_page + 12 ; the bead drawn from the waiting box

short_bat_picture
        +sprite [$1ff8, $3ffc, $3ffc, $1ff8]

        +next_glyph ~LEFT_PILE_MARK     ; and then the right
+pixels [%........,%........]
+pixels [%.#......,%.....#..]
+pixels [%###.....,%....###.]
+pixels [%###.....,%....###.]
+pixels [%.#......,%.....#..]
+pixels [%.#......,%.....#..]
+pixels [%........,%........]
+pixels [%........,%........]
