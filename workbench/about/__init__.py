"""What Tonebench tells of itself: the manual's pages, and the licences of its parts."""
