"""What a user can do, for any host: boards, jobs, runs, catalogs and access."""
