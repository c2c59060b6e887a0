; The sounds of play, on the SID's second and third voices. Tunes keep the first, so include this
; straight after games/sound.asm.

        +tune ~POINT_TUNE, [12, 16, 19]

BAT_VOICE       = 7                     ; what to add to the first voice's registers
COURT_VOICE     = 14
TRIANGLE_WAVE   = %00010000
NOISE_WAVE      = %10000000
KNOCK_DECAY     = 5                     ; 0.17 s
CRASH_DECAY     = 9                     ; 0.75 s

; Clobbers A.
effects_open
        lda #4                          ; a quarter of the period
        sta SID_PULSE_WIDTH + 1 + BAT_VOICE
        lda #KNOCK_DECAY
        sta SID_DECAY + BAT_VOICE
        lda #<MIDDLE_C                  ; the court's sounds set only the high byte
        sta SID_FREQUENCY + COURT_VOICE
        rts

; A bat's note, which climbs the scale as the ball gains speed. Clobbers A, X.
sound_bat
        lda ball_heading
        sta heading_heard               ; this turn was no wall's doing
        ldx ball_speed
        lda bat_notes_low,x
        sta SID_FREQUENCY + BAT_VOICE
        lda bat_notes_high,x
        sta SID_FREQUENCY + 1 + BAT_VOICE
        lda #PULSE_WAVE
        ldx #BAT_VOICE
        ; falls through

; Strikes voice X afresh, with waveform A. Clobbers A.
strike_voice
        sta SID_CONTROL,x
        ora #GATE
        sta SID_CONTROL,x
        rts

; Knocks if the ball has turned since the last frame. Clobbers A, X, Y.
listen_for_wall
        lda ball_heading
        cmp heading_heard
        sta heading_heard
        bne sound_wall
        rts

; Each clobbers A, X, Y.
sound_wall
        lda #TRIANGLE_WAVE
        ldx #>MIDDLE_C
        ldy #KNOCK_DECAY
        bne +                           ; always
sound_miss
        lda #NOISE_WAVE
        ldx #>MIDDLE_C / 2
        ldy #CRASH_DECAY
+       stx SID_FREQUENCY + 1 + COURT_VOICE
        sty SID_DECAY + COURT_VOICE
        ldx #COURT_VOICE
        bne strike_voice                ; always

MAJOR_SCALE     = [0, 2, 4, 5, 7, 9, 11]
!macro bat_notes .shift {
        !for .speed, 0, SPEEDS - 1 {
                !set .semitones = 12 * (.speed / 7) + MAJOR_SCALE[.speed % 7]
                !byte <(int(MIDDLE_C * 2.0 ^ (.semitones / 12.0)) >> .shift)
        }
}
bat_notes_low   +bat_notes 0
bat_notes_high  +bat_notes 8

heading_heard   !byte RIGHTWARD
