"""What stands round the screens: the sidebar, the menus, the manual, and the opening of workspaces."""
