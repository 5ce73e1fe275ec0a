"""Leo's flat art, for the window and for the phones."""
